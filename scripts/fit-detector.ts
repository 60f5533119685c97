import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { rounded } from './fitting/boosted-trees';
import { crossValidate, summarize, type ScoredStep } from './fitting/detector-evaluation';
import { fitDetector } from './fitting/detector-training';
import { readLabelledTraces } from './fitting/labelled-traces';

const WEIGHTS_FILE = fileURLToPath(new URL('../src/detect/builtin/weights.json', import.meta.url));

function figures(steps: ScoredStep[]): Record<string, number> {
  return Object.fromEntries(
    Object.entries(summarize(steps)).map(([name, value]) => [
      name,
      name === 'steps' ? value : rounded(value),
    ]),
  );
}

function parseSeed(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('A seed is a whole number.');
  return Number(text);
}

const command = new Command('npm run fit:detector --')
  .description('Refit the builtin detector and write its weights.')
  .argument('<labels>', 'labelled traces, as JSON Lines or gzipped JSON Lines')
  .option(
    '--validate <seed>',
    'write nothing; cross-validate on five folds drawn with this seed',
    parseSeed,
  )
  .option('--apart <pattern>', 'also report the traces whose id matches, and the rest')
  .action((path: string, { validate, apart }: { validate?: number; apart?: string }) => {
    const traces = readLabelledTraces(path);
    if (validate === undefined) {
      writeFileSync(WEIGHTS_FILE, `${JSON.stringify(fitDetector(traces))}\n`);
      console.log(`Fitted on ${traces.length} traces and wrote ${WEIGHTS_FILE}`);
      return;
    }
    const pattern = new RegExp(apart ?? '', 'i');
    const steps = crossValidate(traces, validate);
    const part = (matching: boolean) =>
      figures(steps.filter(({ trace }) => pattern.test(trace.id) === matching));
    console.table({
      all: figures(steps),
      ...(apart && { matching: part(true), rest: part(false) }),
    });
  });

try {
  command.parse();
} catch (error) {
  command.error(error instanceof Error ? error.message : String(error));
}
