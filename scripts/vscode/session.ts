import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page, ViewportSize } from 'playwright-core';
import { removeFolder, temporaryFolder } from '../project';
import { launchBrowser } from './browser';
import { installVsix, startCodeServer, type RunningServer } from './code-server';
import { findCodeServer } from './find-code-server';
import { createProfile, linkExtensions, type Settings } from './profile';

/** On a loaded machine, a profile's first webview can take most of a minute to start. */
const PATIENCE_MS = 120_000;
const AS_ON_DESKTOP: Settings = { 'files.autoSave': 'off' };

export interface SessionOptions {
  /** A VSIX to install, or an unpacked extension. */
  extension?: { vsix: string } | { folder: string };
  /** Fills the workspace before VS Code opens it. */
  prepare?: (workspace: string) => Promise<unknown>;
  /** Hides the models that the user has already downloaded. */
  emptyCache?: boolean;
  settings?: Settings;
  env?: NodeJS.ProcessEnv;
  viewport?: ViewportSize;
}

/** code-server with a clean profile and workspace, and a headless browser for it. */
export interface Session {
  page: Page;
  workspace: string;
  /** Loads the workbench. `paths` are its start-up options, such as `extensionTestsPath`. */
  load(paths?: Record<string, string>): Promise<void>;
  close(): Promise<void>;
}

export async function newPage(
  browser: Browser,
  viewport = { width: 1440, height: 900 },
): Promise<Page> {
  const page = await browser.newPage({
    viewport,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(PATIENCE_MS);
  return page;
}

export async function signIn(page: Page, url: string, password: string): Promise<void> {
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
  const { extension, prepare, emptyCache, settings, viewport } = options;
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
    const profile = await createProfile(join(folder, 'profile'), { ...AS_ON_DESKTOP, ...settings });
    if (extension && 'vsix' in extension) await installVsix(codeServer, profile, extension.vsix);
    else if (extension) await linkExtensions(profile, [extension.folder]);

    const args = ['--disable-workspace-trust'];
    const env = { ...options.env, ...(emptyCache && { THINKSCOPE_CACHE: join(folder, 'cache') }) };
    const server = await startCodeServer(codeServer, profile, { args, env });
    cleanUps.push(() => server.stop());
    const browser = await launchBrowser();
    cleanUps.push(() => browser.close());
    const page = await newPage(browser, viewport);
    const load = (paths = {}) =>
      signIn(page, workbenchAddress(server, workspace, paths), server.password);
    return { page, workspace, load, close };
  } catch (error) {
    await close();
    throw error;
  }
}
