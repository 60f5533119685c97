import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { removeFolder, root, temporaryFolder } from '../../scripts/project';
import { launchBrowser } from '../../scripts/vscode/browser';
import { findCodeServer } from '../../scripts/vscode/find-code-server';
import { newPage, signIn } from '../../scripts/vscode/session';
import { ViewerPage } from '../../scripts/vscode/viewer-page';
import { Workbench } from '../../scripts/vscode/workbench';
import { jsonLines, tripTrace } from '../extension/sample-traces';
import { expectText } from './checks';

const FILE = 'run #1.jsonl';
let folder: string;
let userFolder: string;

/** `npm start -- FILE` after its install, on a machine with no display and these programs. */
function start(path: string) {
  return execa(process.execPath, ['--import', 'tsx', join('scripts', 'start.ts'), FILE], {
    cwd: root,
    reject: false,
    env: {
      INIT_CWD: userFolder,
      PATH: path,
      THINKSCOPE_CACHE: join(folder, 'my cache'),
      TMPDIR: folder,
      HF_HUB_OFFLINE: '1',
      SSH_CONNECTION: 'remote',
      ...Object.fromEntries(
        ['DISPLAY', 'WAYLAND_DISPLAY', 'WSL_DISTRO_NAME', 'MAMBA_EXE', 'CONDA_EXE'].map((name) => [
          name,
          undefined,
        ]),
      ),
    },
  });
}

async function pageInNewBrowser() {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  return newPage(browser);
}

beforeEach(async () => {
  folder = await temporaryFolder();
  userFolder = join(folder, 'my traces');
  await mkdir(userFolder);
  await writeFile(join(userFolder, FILE), jsonLines(tripTrace('mine')));
});

afterEach(() => removeFolder(folder));

describe('npm start', () => {
  it('shows the file in the viewer after the password, and stops on Ctrl-C', async () => {
    const bin = join(folder, 'bin');
    const command = (await findCodeServer()).map((part) => `"${part}"`).join(' ');
    await mkdir(bin);
    await writeFile(join(bin, 'code-server'), `#!/bin/sh\nexec ${command} "$@"`, { mode: 0o755 });

    const started = start(`${bin}${delimiter}${process.env.PATH}`);
    try {
      let output = '';
      for (const stream of [started.stdout, started.stderr]) {
        stream.on('data', (chunk) => (output += chunk));
      }
      await expect.poll(() => output, { timeout: 180_000 }).toMatch(/Password: +\S+\s/);
      const [, url, password] = /Address: +(\S+)\s+Password: +(\S+)/.exec(output)!;
      expect(new URL(url!).hostname).toBe('127.0.0.1');
      expect((await fetch(url!)).url).toContain('login');

      const page = await pageInNewBrowser();
      await signIn(page, url!, password!);
      const viewer = new ViewerPage(new Workbench(page).tab);
      await viewer.settled();
      await expectText(viewer.sourceName).toBe(FILE);

      started.kill('SIGINT');
      expect((await started).exitCode).toBe(0);
      await expect(fetch(url!)).rejects.toThrow();
      expect(await readdir(userFolder)).toEqual([FILE]);
    } finally {
      started.kill();
      await started;
    }
  });

  it('writes a report that opens, where there is no VS Code', async () => {
    const { stdout, exitCode } = await start(join(folder, 'empty'));
    expect(exitCode).toBe(0);
    const page = await pageInNewBrowser();
    await page.goto(pathToFileURL(stdout.split('\n').at(-1)!).href);
    await expectText(page.getByTestId('headline')).toMatch(/^Verified exit/);
  });
});
