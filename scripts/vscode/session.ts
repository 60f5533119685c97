import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { removeFolder, temporaryFolder } from '../project';
import { launchBrowser } from './browser';
import { installVsix, startCodeServer, type RunningServer } from './code-server';
import { findCodeServer } from './find-code-server';
import { createProfile, linkExtensions, type Settings } from './profile';

/** Generous, because it only ends a wait that would otherwise never end. */
export const PATIENCE_MS = 90_000;

export interface SessionOptions {
  /** A VSIX to install, or an unpacked extension. */
  extension?: { vsix: string } | { folder: string };
  /** Fills the workspace before VS Code opens it. */
  prepare?: (workspace: string) => Promise<unknown>;
  settings?: Settings;
  env?: NodeJS.ProcessEnv;
  window?: BrowserContextOptions;
}

/** code-server with a clean profile and workspace, and a headless browser for it. */
export interface Session {
  page: Page;
  workspace: string;
  /** Loads the workbench. `paths` are its start-up options, such as `extensionTestsPath`. */
  load(paths?: Record<string, string>): Promise<void>;
  close(): Promise<void>;
}

async function signIn(page: Page, url: string, password: string): Promise<void> {
  await page.goto(url);
  await page.locator('input[name=password]').fill(password);
  await page.keyboard.press('Enter');
}

function workbenchAddress(server: RunningServer, workspace: string, paths: Record<string, string>) {
  const url = new URL(server.url);
  const payload = Object.entries(paths).map(([name, path]) => [
    name,
    `vscode-remote://${url.host}${pathToFileURL(path).pathname}`,
  ]);
  url.searchParams.set('folder', workspace);
  url.searchParams.set('payload', JSON.stringify(payload));
  return url.href;
}

export async function startSession(options: SessionOptions): Promise<Session> {
  const { extension, prepare, settings, env, window } = options;
  const codeServer = await findCodeServer();
  const folder = await temporaryFolder();
  const cleanUps = [() => removeFolder(folder)];
  async function close() {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  }

  try {
    const workspace = join(folder, 'traces');
    await mkdir(workspace);
    await prepare?.(workspace);
    const profile = await createProfile(join(folder, 'profile'), settings);
    if (extension && 'vsix' in extension) await installVsix(codeServer, profile, extension.vsix);
    else if (extension) await linkExtensions(profile, [extension.folder]);

    const args = ['--disable-workspace-trust'];
    const server = await startCodeServer(codeServer, profile, { args, env });
    cleanUps.push(() => server.stop());
    const browser = await launchBrowser();
    cleanUps.push(() => browser.close());
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...window,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    const load = (paths = {}) =>
      signIn(page, workbenchAddress(server, workspace, paths), server.password);
    return { page, workspace, load, close };
  } catch (error) {
    await close();
    throw error;
  }
}
