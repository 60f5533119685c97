import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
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

const command = new Command('npm run fit:detector --')
  .description('Refit the builtin detector and write its weights.')
  .argument('<labels>', 'labelled traces, as JSON Lines or gzipped JSON Lines')
  .option('--validate <seed>', 'write nothing; cross-validate on five folds drawn with this seed')
  .action((path: string, { validate }: { validate?: string }) => {
    const traces = readLabelledTraces(path);
    if (validate === undefined) {
      writeFileSync(WEIGHTS_FILE, `${JSON.stringify(fitDetector(traces))}\n`);
      console.log(`Fitted on ${traces.length} traces and wrote ${WEIGHTS_FILE}`);
      return;
    }
    console.table({ all: figures(crossValidate(traces, Number(validate))) });
  });

try {
  command.parse();
} catch (error) {
  command.error(error instanceof Error ? error.message : String(error));
}
