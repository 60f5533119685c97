import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runTests, TestRunFailedError } from '@vscode/test-electron';
import { build } from 'esbuild';
import { stageExtension } from '../packaging/stage';
import { inTemporaryFolder, root } from '../project';
import { findBrowser } from '../vscode/browser';
import { fetchDesktop } from '../vscode/desktop';
import { findCodeServer } from '../vscode/find-code-server';
import { createProfile } from '../vscode/profile';
import { startSession } from '../vscode/session';
import { firstAvailable } from '../vscode/unavailable';
import { readTally, type Tally } from './tally';

interface Suite {
  extensionDevelopmentPath: string;
  extensionTestsPath: string;
}

/** Runs the suite in some VS Code, and tells whether it passed. */
type Host = (suite: Suite, env: NodeJS.ProcessEnv) => Promise<boolean>;

/** Each test has its own limit; this one is for a workbench that never starts the suite. */
const SUITE_LIMIT_MS = 8 * 60_000;

async function desktopHost(): Promise<Host> {
  const { executable } = await fetchDesktop();
  return (suite, env) =>
    inTemporaryFolder(async (folder) => {
      const { args } = await createProfile(folder);
      try {
        await runTests({
          ...suite,
          vscodeExecutablePath: executable,
          launchArgs: args,
          // This stops the library from adding a profile of its own.
          reuseMachineInstall: true,
          extensionTestsEnv: { ...env, ELECTRON_RUN_AS_NODE: undefined },
        });
        return true;
      } catch (error) {
        if (error instanceof TestRunFailedError) return false;
        throw error;
      }
    });
}

async function codeServerHost(): Promise<Host> {
  findBrowser();
  await findCodeServer();
  return async (suite, env) => {
    const session = await startSession({ env });
    try {
      const { page } = session;
      await page.exposeFunction('codeAutomationLog', (level: string, values: unknown[]) => {
        if (level === 'error') console.error(...values);
      });
      await page.addInitScript('globalThis.codeAutomationExit = (code) => (self.exit = { code })');
      await session.load({ ...suite });
      const exit = await page.waitForFunction('self.exit', null, {
        polling: 250,
        timeout: SUITE_LIMIT_MS,
      });
      return ((await exit.jsonValue()) as { code: number }).code === 0;
    } finally {
      await session.close();
    }
  };
}

/** Runs test/extension in a real extension host. `titles` keeps only the tests that contain it. */
export async function runExtensionSuite(titles: string): Promise<Tally> {
  const host = await firstAvailable(desktopHost, codeServerHost);
  return inTemporaryFolder(async (folder) => {
    const extension = join(folder, 'extension');
    await stageExtension(extension);
    // Inside the extension, the suite shares its `vscode` API and its process.
    const outfile = join(extension, 'suite.cjs');
    await build({
      entryPoints: [join(root, 'test', 'extension', 'main.ts')],
      outfile,
      bundle: true,
      platform: 'node',
      external: ['vscode'],
      logLevel: 'error',
    });
    const report = join(folder, 'report.json');
    const log = join(folder, 'log.txt');
    const passed = await host(
      { extensionDevelopmentPath: extension, extensionTestsPath: outfile },
      { THINKSCOPE_TEST_LOG: log, THINKSCOPE_TEST_REPORT: report, THINKSCOPE_TEST_TITLES: titles },
    ).finally(async () => console.log(await readFile(log, 'utf8').catch(() => 'No test began.')));
    return readTally<Tally>(report, !passed, (tally) => tally);
  });
}
