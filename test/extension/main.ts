import { appendFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { format } from 'node:util';
import Mocha from 'mocha';

/** VS Code calls this in its extension host, on the desktop and under code-server alike. */
export async function run(): Promise<void> {
  const { THINKSCOPE_TEST_LOG, THINKSCOPE_TEST_REPORT, THINKSCOPE_TEST_TITLES } = process.env;
  // On the console, the results would be mixed into the workbench's own log.
  Mocha.reporters.Base.consoleLog = (...values: unknown[]) =>
    appendFileSync(THINKSCOPE_TEST_LOG!, `${format(...values)}\n`);
  const mocha = new Mocha({ timeout: 90_000, fgrep: THINKSCOPE_TEST_TITLES, failZero: true });
  // Defines `describe` and `it`, which mocha does only for files that it loads itself.
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  await import('./commands.test');
  await import('./engine.test');
  await import('./export.test');

  const { failures, stats } = await new Promise<{ failures: number; stats: Mocha.Stats }>(
    (resolve) => {
      const runner = mocha.run((failures) => resolve({ failures, stats: runner.stats! }));
    },
  );
  const tally = { passed: stats.passes, failed: failures, skipped: stats.pending };
  await writeFile(THINKSCOPE_TEST_REPORT!, JSON.stringify(tally));
  if (failures > 0) throw new Error(`${failures} of the extension's tests failed.`);
}
