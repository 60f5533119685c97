import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { appendFile, mkdir, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readLedger, writeLedger } from '../formats/export-ledger';
import { describeFileError } from '../formats/file-error';
import type { ExportSummary, OutputChunk } from './exporter';

const FLUSH_LENGTH = 1 << 20;

export interface Written extends ExportSummary {
  files: string[];
}

/** Writes an export whole or not at all, and never at the cost of a file that it did not write. */
export async function writeExport(
  chunks: AsyncGenerator<OutputChunk, ExportSummary>,
  folder: string,
  inputPaths: string[],
): Promise<Written> {
  const staging = join(folder, `.thinkscope-${randomUUID()}`);
  await mkdir(staging, { recursive: true }).catch((cause: unknown) => {
    throw new Error(`cannot write to ${folder}: ${describeFileError(cause)}`, { cause });
  });
  const removeStaging = () => rmSync(staging, { recursive: true, force: true });
  process.once('exit', removeStaging);
  try {
    const { names, filled, summary } = await stage(chunks, staging);
    const inFolder = (name: string) => join(folder, name);
    await refuseToReplace(inputPaths, names.map(inFolder));
    const moves = await publish(names, filled, staging, folder);
    const files = [...filled].map(inFolder);
    return { ...summary, details: [...summary.details, ...moves], files };
  } finally {
    process.off('exit', removeStaging);
    removeStaging();
  }
}

async function stage(chunks: AsyncGenerator<OutputChunk, ExportSummary>, staging: string) {
  const names = new Set<string>();
  const filled = new Set<string>();
  let pending: OutputChunk | null = null;
  for (;;) {
    const next = await chunks.next();
    if (
      pending &&
      (next.done || next.value.file !== pending.file || pending.data.length > FLUSH_LENGTH)
    ) {
      await appendFile(join(staging, pending.file), pending.data);
      pending = null;
    }
    if (next.done) return { names: [...names], filled, summary: next.value };
    names.add(next.value.file);
    if (next.value.data === '') continue;
    filled.add(next.value.file);
    pending ??= { file: next.value.file, data: '' };
    pending.data += next.value.data;
  }
}

async function refuseToReplace(inputPaths: string[], files: string[]): Promise<void> {
  const identity = async (path: string) => {
    const found = await stat(path, { bigint: true }).catch(() => null);
    return found && `${found.dev}:${found.ino}`;
  };
  const inputs = new Set(await Promise.all(inputPaths.map(identity)));
  inputs.delete(null);
  for (const file of files) {
    if (inputs.has(await identity(file))) {
      throw new Error(`the export would replace its own input, ${file}; choose another folder`);
    }
  }
}

/** Moves staged files into place. Returns a line for each file that had to be set aside. */
async function publish(
  names: string[],
  filled: Set<string>,
  staging: string,
  folder: string,
): Promise<string[]> {
  if (names.length === 0) return [];
  const ledger = await readLedger(folder);
  const existing = new Map<string, string | null>();
  for (const name of names) existing.set(name, await fingerprint(join(folder, name)));
  // An older file with no successor is kept, and so are the files that describe it.
  const keepsAll = names.some((name) => !filled.has(name) && existing.get(name));
  const moves: string[] = [];
  for (const [name, found] of existing) {
    const target = join(folder, name);
    if (found !== null && (keepsAll || found !== ledger.get(name))) {
      let copy = 1;
      while ((await fingerprint(`${target}.${copy}.bak`)) !== null) copy++;
      await rename(target, `${target}.${copy}.bak`);
      moves.push(`The ${name} that was there is now ${name}.${copy}.bak`);
    }
    if (!filled.has(name)) continue;
    await rename(join(staging, name), target);
    ledger.set(name, await fingerprint(target));
  }
  await writeLedger(folder, ledger);
  return moves;
}

async function fingerprint(path: string): Promise<string | null> {
  const found = await stat(path).catch(() => null);
  return found && `${found.size}@${found.mtimeMs}`;
}
