import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { removeFolder, root, temporaryFolder } from '../../../scripts/project';
import { writeStandIn } from './stand-in';

const { download } = vi.hoisted(() => ({ download: vi.fn() }));
vi.mock('@vscode/test-electron', () => ({
  downloadAndUnzipVSCode: download,
  resolveCliPathFromVSCodeExecutablePath: (executable: string) => executable,
}));

const FILE = 'my "odd" traces & more.jsonl';
let folder: string;
let bin: string;
let cache: string;

async function showFile() {
  vi.resetModules();
  return (await import('../../../scripts/vscode/show-file')).showFile(join(folder, FILE));
}

/** A program that only records its arguments; the result reads them. */
async function recorder(name: string, { place = bin, status = 0 } = {}) {
  const log = join(folder, `${name}.json`);
  await writeStandIn(
    place,
    name,
    `require('fs').writeFileSync(${JSON.stringify(log)}, JSON.stringify(process.argv.slice(2)));
    process.exit(${status});`,
  );
  return async () => JSON.parse(await readFile(log, 'utf8')) as string[];
}

function setDisplay(present: boolean) {
  vi.stubEnv('DISPLAY', present ? ':0' : undefined);
  vi.stubEnv('SSH_CONNECTION', present ? undefined : 'remote');
}

beforeEach(async () => {
  folder = await temporaryFolder();
  bin = join(folder, 'bin');
  cache = join(folder, 'my cache');
  vi.stubEnv('PATH', bin);
  vi.stubEnv('THINKSCOPE_CACHE', cache);
  const outside = 'WAYLAND_DISPLAY WSL_DISTRO_NAME VSCODE_IPC_HOOK_CLI MAMBA_EXE CONDA_EXE';
  for (const name of outside.split(' ')) vi.stubEnv(name, undefined);
  setDisplay(true);
  download.mockReset().mockRejectedValue(new Error('no route'));
  vi.spyOn(console, 'log').mockImplementation(() => {});
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await removeFolder(folder);
});

describe('showing a file in VS Code', () => {
  it('starts `code` with its own profile, the extension and an opener for the file', async () => {
    const argumentsOfCode = await recorder('code');
    await showFile();
    const profile = join(cache, 'profiles', 'desktop');
    expect((await argumentsOfCode()).slice(0, 6)).toEqual([
      ...['--user-data-dir', join(profile, 'data')],
      ...['--extensions-dir', join(profile, 'extensions')],
      `--extensionDevelopmentPath=${root}`,
      `--extensionDevelopmentPath=${join(profile, 'opener')}`,
    ]);
    expect(download).not.toHaveBeenCalled();

    const opener = { exports: {} as { activate(): Promise<void> } };
    const vscode = { commands: { executeCommand: vi.fn() }, Uri: { file: (path: string) => path } };
    const source = await readFile(join(profile, 'opener', 'main.js'), 'utf8');
    new Function('module', 'require', source)(opener, () => vscode);
    await opener.exports.activate();
    expect(vscode.commands.executeCommand).toHaveBeenCalledWith(
      'thinkscope.openFile',
      join(folder, FILE),
    );
  });

  it('keeps the settings that the user changed in that profile', async () => {
    await recorder('code');
    await showFile();
    const settings = join(cache, 'profiles', 'desktop', 'data', 'User', 'settings.json');
    await writeFile(settings, '{"mine": true}');
    await showFile();
    expect(await readFile(settings, 'utf8')).toBe('{"mine": true}');
  });

  it('downloads desktop VS Code when the one on PATH does not start', async () => {
    await recorder('code', { status: 1 });
    const argumentsOfDownloaded = await recorder('downloaded', { place: folder });
    download.mockResolvedValue(join(folder, 'downloaded'));
    await showFile();
    expect(await argumentsOfDownloaded()).toContain(`--extensionDevelopmentPath=${root}`);
  });

  it('goes straight to conda-forge without a display', async () => {
    setDisplay(false);
    await recorder('code');
    const argumentsOfConda = await recorder('conda', { status: 1 });
    await expect(showFile()).rejects.toThrow(/no display.*could not install code-server/);
    expect(download).not.toHaveBeenCalled();
    expect(await argumentsOfConda()).toEqual(
      expect.arrayContaining([join(cache, 'code-server'), '--override-channels', 'conda-forge']),
    );
  });

  it('installs again over an interrupted install', async () => {
    await mkdir(join(cache, 'code-server', 'conda-meta'), { recursive: true });
    const argumentsOfInstaller = await recorder('micromamba', { status: 1 });
    await expect(showFile()).rejects.toThrow('could not install');
    expect(await argumentsOfInstaller()).toContain('create');
  });

  it("shows code-server's own words when it cannot start", async () => {
    await writeStandIn(bin, 'code-server', 'console.error("out of memory"); process.exit(1);');
    await expect(showFile()).rejects.toThrow(/did not start.*out of memory/s);
  });

  it('gives every reason when no VS Code can be had', async () => {
    await expect(showFile()).rejects.toThrow(
      /`code` is not on PATH.*`code-server` is not on PATH.*no route.*micromamba or conda/,
    );
  });
});
