import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { execa } from 'execa';
import { cacheFolder as userCacheFolder } from '../src/corpus/user-folders';

export const root = resolve(fileURLToPath(new URL('..', import.meta.url)));
export const exampleFile = join(root, 'media', 'examples', 'examples.thinkscope.jsonl');
export const cacheFolder = userCacheFolder();

/** npm runs a script in the project's folder, and names the user's own in INIT_CWD. */
export function fromUserFolder(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}

export async function buildProject(outdir = join(root, 'dist')): Promise<void> {
  const { failed } = await execa(
    process.execPath,
    [createRequire(import.meta.url).resolve('tsx/cli'), join('scripts', 'build.ts'), outdir],
    { cwd: root, stdio: 'inherit', reject: false },
  );
  if (failed) throw new Error('The build failed.');
}

export function messageOf(error: unknown): string {
  // A connection that fails on every address has its causes inside, and no message.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** Reports a failure as its message alone. */
export async function runProgram(program: Command): Promise<void> {
  await program.parseAsync().catch((error: unknown) => program.error(messageOf(error)));
}

export async function temporaryFolder(): Promise<string> {
  return realpath(await mkdtemp(join(tmpdir(), 'thinkscope-')));
}

/** Retries, because an editor that has just been stopped may still be writing its logs. */
export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 });
}

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await temporaryFolder();
  try {
    return await work(folder);
  } finally {
    await removeFolder(folder);
  }
}
