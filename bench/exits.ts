import { Command } from 'commander';
import { Analyzer } from '../src/engine/analyzer';
import type { AnnotatedTrace } from '../src/exit/annotated-trace';
import { replay } from '../src/exit/replay';
import { listTraceFiles } from '../src/formats/folder';
import { readSource } from '../src/formats/read';
import { mean } from '../scripts/fitting/metrics';
import { fromUserFolder, runProgram } from '../scripts/project';

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** What happens when each exit's answer is submitted in place of the rest of its trace. */
function outcome(traces: AnnotatedTrace[]) {
  const results = traces.map((trace) => {
    const { exit } = replay(trace, trace.exit.thresholds);
    const submitted = trace.answers.find(({ text }) => text === exit.answer);
    return {
      exited: Number(exit.kind !== 'none'),
      right: Number((exit.kind === 'none' ? trace : submitted)?.verdict === 'right'),
      saved: (exit.saved?.share ?? 0) * trace.tokens.total,
    };
  });
  return {
    exits: percent(mean(results.map(({ exited }) => exited))),
    saved: percent(
      mean(results.map(({ saved }) => saved)) / mean(traces.map(({ tokens }) => tokens.total)),
    ),
    right: percent(mean(results.map(({ right }) => right))),
  };
}

async function report(path: string): Promise<void> {
  const analyzer = await Analyzer.load({});
  const traces: AnnotatedTrace[] = [];
  for (const file of await listTraceFiles(fromUserFolder(path))) {
    for await (const entry of readSource({ path: file })) {
      if ('problem' in entry) throw new Error(`${file}: ${entry.problem.message}`);
      traces.push(await analyzer.analyze(entry));
    }
  }
  const right = mean(traces.map(({ verdict }) => Number(verdict === 'right')));
  console.log(`${traces.length} traces, ${percent(right)} of them right in full`);
  console.table({
    'with probes': outcome(traces),
    'stated answers alone': outcome(traces.map((trace) => ({ ...trace, probes: [] }))),
  });
}

await runProgram(
  new Command('npm run bench:exits --')
    .description('Measure what the default exits save and cost.')
    .argument('<TRACES>', 'a file or folder of traces with gold answers')
    .action(report),
);
