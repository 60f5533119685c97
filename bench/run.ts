import { readdir, readFile } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { cosine } from '../src/detect/embedding';
import { loadEmbedder } from '../src/embedders';
import type { AnnotatedTrace } from '../src/exit/annotated-trace';
import { mean } from '../scripts/fitting/metrics';
import { seededRandom, shuffled } from '../scripts/fitting/random';
import {
  buildProject,
  fromUserFolder,
  inTemporaryFolder,
  root,
  runProgram,
} from '../scripts/project';
import { pythonWith } from './python';

const SEED = 1;
const DEFAULT_BATCH = 32;
/** On a CPU, a batch smaller than sentence-transformers' default can win, by padding less. */
const BATCH_SIZES = [8, DEFAULT_BATCH];
const ANALYZE_TARGET = 200;
const EMBEDDER_TARGET = 3;

interface Baseline {
  versions: string;
  runs: { batchSize: number; seconds: number; cpuSeconds: number }[];
  vectors: number[][];
}

async function traceFiles(data: string): Promise<string[]> {
  const folder = join(data, 'probed');
  const names = await readdir(folder).catch(() => []);
  const files = names.filter((name) => /\.jsonl(\.gz)?$/.test(name)).sort();
  if (files.length === 0) throw new Error(`There are no JSON Lines files of traces in ${folder}.`);
  return files.map((name) => join(folder, name));
}

/** From the start of the process to its exit, with an empty cache and the output in a file. */
function timeAnalyze(files: string[]) {
  return inTemporaryFolder(async (folder) => {
    const output = join(folder, 'annotated.jsonl');
    const cli = join(root, 'dist', 'cli.js');
    const { durationMs } = await execa(process.execPath, [cli, 'analyze', '--json', ...files], {
      stdout: { file: output },
      buffer: { stdout: false },
      env: { THINKSCOPE_CACHE: join(folder, 'cache') },
    });
    const lines = (await readFile(output, 'utf8')).trimEnd().split('\n');
    const steps = lines.flatMap((line) =>
      (JSON.parse(line) as AnnotatedTrace).steps.map(({ text }) => text),
    );
    return { seconds: durationMs / 1000, traces: lines.length, steps };
  });
}

async function timeBaseline(python: string, texts: string[]): Promise<Baseline> {
  const script = join(root, 'bench', 'baseline.py');
  const { stdout } = await execa(python, [script, ...BATCH_SIZES.map(String)], {
    input: JSON.stringify(texts),
  });
  return JSON.parse(stdout) as Baseline;
}

async function timeEmbedder(texts: string[]) {
  const embedder = await loadEmbedder({});
  for (let number = 0; number < 32; number++) await embedder.embed(`Warming up, ${number} of 32.`);
  const started = performance.now();
  const cpuStarted = process.cpuUsage();
  const vectors: Float32Array[] = [];
  for (const text of texts) vectors.push(await embedder.embed(text));
  const { user, system } = process.cpuUsage(cpuStarted);
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: (user + system) / 1e6,
    vectors,
  };
}

async function bench(data: string | undefined, options: { sample: string }): Promise<void> {
  const size = Number(options.sample);
  if (!Number.isInteger(size) || size < 1) throw new Error('--sample takes a number of steps.');
  const files = await traceFiles(data ? fromUserFolder(data) : join(root, '..', 'shared', 'data'));
  await buildProject();
  const python = await pythonWith(['sentence-transformers']);

  console.error('Timing analyze…');
  const analyze = await timeAnalyze(files);
  // Distinct texts, so that no vector comes from the embedder's memory.
  const sample = shuffled(new Set(analyze.steps), seededRandom(SEED)).slice(0, size);
  console.error('Timing sentence-transformers…');
  const baseline = await timeBaseline(python, sample);
  console.error('Timing the embedder…');
  const embedder = await timeEmbedder(sample);

  const baselineRate = (runs: Baseline['runs']) =>
    sample.length / Math.min(...runs.map(({ seconds }) => seconds));
  const byDefault = baselineRate(baseline.runs.filter((run) => run.batchSize === DEFAULT_BATCH));
  const atBest = baselineRate(baseline.runs);
  const rounded = (value: number) => Number(value.toFixed(2));
  const row = (steps: number, run: { seconds: number; cpuSeconds?: number }, target?: number) => ({
    steps,
    seconds: rounded(run.seconds),
    ...(run.cpuSeconds && { 'CPU seconds': rounded(run.cpuSeconds) }),
    'steps/s': rounded(steps / run.seconds),
    '× default': rounded(steps / run.seconds / byDefault),
    '× fastest': rounded(steps / run.seconds / atBest),
    ...(target && { target }),
  });
  const rows = {
    ...Object.fromEntries(
      baseline.runs.map((run) => [`baseline, batch ${run.batchSize}`, row(sample.length, run)]),
    ),
    embedder: row(sample.length, embedder, EMBEDDER_TARGET),
    'analyze --json': row(analyze.steps.length, analyze, ANALYZE_TARGET),
  };
  const agreement = embedder.vectors.map((vector, index) =>
    cosine(vector, Float32Array.from(baseline.vectors[index]!)),
  );

  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
  console.log(`${analyze.traces} traces. Baseline: MiniLM in ${baseline.versions}`);
  console.table(rows);
  console.log(
    `Cosine between the embedder's vectors and the baseline's: mean ${mean(agreement).toFixed(4)}, ` +
      `lowest ${Math.min(...agreement).toFixed(4)}`,
  );
}

await runProgram(
  new Command('npm run bench --')
    .description('time analyze and the embedder beside sentence-transformers')
    .argument('[DATA]', 'a folder whose probed/ holds traces (default: ../shared/data)')
    .option('--sample <steps>', 'how many steps the embedders are timed on', '1000')
    .action(bench),
);
