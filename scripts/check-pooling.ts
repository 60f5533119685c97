import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { pythonWith } from '../bench/python';
import { cosine } from '../src/detect/embedding';
import { loadEmbedder } from '../src/embedders';
import type { EmbedderOptions } from '../src/embedders/options';
import { conversionArguments } from '../src/embedders/weights';
import { inTemporaryFolder, root, runProgram } from './project';

const MINILM = 'sentence-transformers/all-MiniLM-L6-v2';
const EXACT = 0.99999;
const QUANTISED = 0.97;

const TEXTS = [
  'So the answer is 204.',
  'Wait, let me check: $\\frac{9}{s} + t = 4$, and $s = 2.5$.\n\nYes, that holds.',
  '所以答案是二十七。Naïve café 🙂',
  // Longer than either model reads.
  Array.from({ length: 120 }, (_, n) => `Case ${n} gives ${n * n}.`).join(' '),
];

interface Case {
  name: string;
  options: EmbedderOptions;
  expected: number[][];
  /** The lowest cosine that passes. */
  least: number;
}

async function check({ name, options, expected, least }: Case) {
  const embedder = await loadEmbedder(options);
  const vectors = await Promise.all(TEXTS.map((text) => embedder.embed(text)));
  const cosines = vectors.map((vector, i) => cosine(vector, Float32Array.from(expected[i]!)));
  const lowest = Math.min(...cosines);
  return {
    name,
    lowest: lowest.toFixed(6),
    truncated: cosines.at(-1)!.toFixed(6),
    agrees: lowest >= least,
  };
}

async function checkPooling(folder: string): Promise<void> {
  const python = await pythonWith(['sentence-transformers', 'optimum-onnx[onnxruntime]']);
  const helper = join(root, 'scripts', 'check-pooling.py');
  const reference = async (model: string) => {
    const run = await execa(python, [helper, 'embed', model], { input: JSON.stringify(TEXTS) });
    return JSON.parse(run.stdout) as number[][];
  };

  const decoder = join(folder, 'qwen3');
  const converted = join(folder, 'qwen3-onnx');
  const optimum = ['-m', 'optimum.commands.optimum_cli'];
  await execa(python, [helper, 'build', decoder]);
  await execa(python, [...optimum, ...conversionArguments(decoder, converted)]);
  // Weights over 2 GB, such as those of PUMA's embedder, are exported beside the graph.
  const split = join(folder, 'qwen3-split');
  await cp(converted, split, { recursive: true });
  await execa(python, [helper, 'split', join(split, 'model.onnx')]);

  const lastToken = { expected: await reference(decoder), least: EXACT };
  const meanPooled = await reference(MINILM);
  const cases: Case[] = [
    { name: 'Qwen3, pooled in the export', options: { embedder: converted }, ...lastToken },
    {
      name: 'Qwen3, puma preset',
      options: { embedder: converted, embedder_preset: 'puma' },
      ...lastToken,
    },
    {
      name: 'Qwen3, external weights',
      options: { embedder: split, pooling: 'last_token' },
      ...lastToken,
    },
    { name: 'MiniLM, fp32', options: { precision: 'fp32' }, expected: meanPooled, least: EXACT },
    { name: 'MiniLM, quantised', options: {}, expected: meanPooled, least: QUANTISED },
  ];
  const results = [];
  for (const item of cases) results.push(await check(item));
  console.table(results);
  if (results.some(({ agrees }) => !agrees)) throw new Error('A pooling differs from Python.');

  const control = await check({
    name: '',
    options: { embedder: converted, pooling: 'mean' },
    ...lastToken,
  });
  console.log(`With the wrong pooling, the lowest cosine is ${control.lowest}.`);
  if (control.agrees) throw new Error('The check cannot tell one pooling from another.');
}

await runProgram(
  new Command('npm run check:pooling')
    .description("compare the embedders' vectors with those of sentence-transformers")
    .action(() => inTemporaryFolder(checkPooling)),
);
