import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire, isBuiltin } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

/** Imported or depended on, but never shipped: supplied, replaced, or used only by an installer. */
const NOT_SHIPPED = new Set(['vscode', 'sharp', 'adm-zip', 'global-agent']);
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

async function importedPackages(project: string): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: project,
    entryPoints: ['src/**/*.ts', 'webview/**/*.tsx'],
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'error',
  });
  return Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ path, external }) => external && !isBuiltin(path))
    .flatMap(({ path }) => /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(path)?.[0] ?? []);
}

function packageFolder(name: string, importer: string): string {
  const places = createRequire(join(importer, 'package.json')).resolve.paths(`${name}/`) ?? [];
  const folder = places.map((place) => join(place, name)).find((path) => existsSync(path));
  if (!folder) throw new Error(`${name} is not installed.`);
  return folder;
}

async function noticeOf(folder: string, { name, version, license }: Manifest): Promise<string> {
  const files = (await readdir(folder)).filter((file) => NOTICE_FILE.test(file));
  if (!license && files.length === 0) throw new Error(`${name} states no licence.`);
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  if (texts.length === 0) {
    texts.push(`Copyright the authors of ${name}. Terms: https://spdx.org/licenses/${license}`);
  }
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n').trim();
}

/**
 * The licences of every library that the source imports, and of those that they depend on. The
 * bundler's own list would miss the ones that a library has already bundled into itself.
 */
export async function thirdPartyNotices(project: string): Promise<string> {
  const notices = new Map<string, string>();
  async function add(name: string, importer: string): Promise<void> {
    if (NOT_SHIPPED.has(name) || name.startsWith('@types/')) return;
    const folder = packageFolder(name, importer);
    if (notices.has(folder)) return;
    const manifest = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8')) as Manifest;
    notices.set(folder, await noticeOf(folder, manifest));
    for (const dependency of Object.keys(manifest.dependencies ?? {}))
      await add(dependency, folder);
  }
  for (const name of new Set(await importedPackages(project))) await add(name, project);
  const heading = 'ThinkScope may include code from these libraries, under their own licences.';
  return `${[heading, ...[...notices.values()].sort()].join(RULE)}\n`;
}
