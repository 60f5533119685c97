import { Argument, program } from 'commander';
import { buildProject, runProgram } from './project';
import { runExtensionSuite } from './testing/extension-suite';
import { formatTally, sum, type Tally } from './testing/tally';
import { runTier } from './testing/tier';
import { runVitest } from './testing/vitest';
import { findBrowser } from './vscode/browser';
import { findCodeServer } from './vscode/find-code-server';

const TIERS: Record<string, (filter: string[]) => Promise<Tally>> = {
  async unit(filter) {
    await buildProject();
    return runVitest(filter);
  },
  extension: (filter) => runExtensionSuite(filter.join(' ')),
  async journeys(filter) {
    findBrowser();
    await findCodeServer();
    return runVitest(['--config', 'test/journeys/vitest.config.ts', ...filter]);
  },
};

async function test(only: string | undefined, filter: string[]): Promise<void> {
  const requireAll = Boolean(process.env.THINKSCOPE_REQUIRE_ALL);
  const tallies = new Map<string, Tally>();
  for (const [name, run] of Object.entries(TIERS)) {
    if (only !== undefined && name !== only) continue;
    console.log(`\n== ${name} ==`);
    tallies.set(name, await runTier(name, () => run(filter), requireAll));
  }
  console.log();
  for (const [name, tally] of tallies) console.log(`${name}: ${formatTally(tally)}`);
  const total = sum([...tallies.values()]);
  console.log(formatTally(total));
  process.exitCode = total.failed > 0 ? 1 : 0;
}

await runProgram(
  program
    .name('npm test --')
    .description('Runs every tier of tests, or one.')
    .addArgument(new Argument('[tier]').choices(Object.keys(TIERS)))
    .argument('[filter...]', "vitest's arguments; for extension, part of a test's title")
    .passThroughOptions()
    .action(test),
);
