import { join } from 'node:path';
import {
  downloadAndUnzipVSCode,
  resolveCliPathFromVSCodeExecutablePath,
} from '@vscode/test-electron';
import { execa } from 'execa';
import which from 'which';
import { engines } from '../../package.json';
import { cacheFolder, messageOf } from '../project';
import type { Profile } from './profile';
import { Unavailable } from './unavailable';

/** The oldest release that the manifest promises. A fixed one needs no network once cached. */
const VERSION = engines.vscode.replace('^', '');
const SILENCE_MS = 8_000;

export interface Desktop {
  cli: string;
  /** Electron's sandbox refuses root, and on Linux needs a helper that only an installer sets up. */
  sandbox: boolean;
}

export function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  return process.platform === 'linux' ? Boolean(DISPLAY || WAYLAND_DISPLAY) : !SSH_CONNECTION;
}

function requireDesktopSession(): void {
  if (!hasDisplay()) throw new Unavailable('there is no display for desktop VS Code');
  // There `code` only forwards to an editor on another system, and cannot take a profile.
  if (process.env.WSL_DISTRO_NAME || process.env.VSCODE_IPC_HOOK_CLI) {
    throw new Unavailable('desktop VS Code cannot be started from WSL or a remote terminal');
  }
}

export async function desktopOnPath(): Promise<Desktop> {
  requireDesktopSession();
  const cli = await which('code', { nothrow: true });
  if (!cli) throw new Unavailable('`code` is not on PATH');
  return { cli, sandbox: process.getuid?.() !== 0 };
}

export async function fetchDesktop(): Promise<Desktop & { executable: string }> {
  requireDesktopSession();
  // It retries only after the update service has answered, so no network fails at once.
  const executable = await downloadAndUnzipVSCode({
    version: VERSION,
    cachePath: join(cacheFolder, 'desktop'),
    timeout: SILENCE_MS,
  }).catch((error: unknown) => {
    throw new Unavailable(`desktop VS Code could not be downloaded (${messageOf(error)})`);
  });
  const cli = resolveCliPathFromVSCodeExecutablePath(executable);
  return { executable, cli, sandbox: process.platform !== 'linux' };
}

/** Returns once the window has been started; it outlives this process. */
export async function openDesktop(
  { cli, sandbox }: Desktop,
  profile: Profile,
  extensions: string[],
): Promise<void> {
  const args = [
    ...profile.args,
    ...extensions.map((folder) => `--extensionDevelopmentPath=${folder}`),
    ...(sandbox ? [] : ['--no-sandbox']),
    '--new-window',
    '--skip-welcome',
    '--skip-release-notes',
  ];
  const { failed, exitCode } = await execa(cli, args, { stdio: 'inherit', reject: false });
  if (failed) throw new Unavailable(`${cli} did not start (exit status ${exitCode ?? 'unknown'})`);
}
