import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';

/** Lists the files that exports wrote into a folder, each with its size and time then. */
export const EXPORT_LEDGER = '.thinkscope-exports';

export async function readLedger(folder: string): Promise<Map<string, string | null>> {
  try {
    const entries: unknown = JSON.parse(await readFile(join(folder, EXPORT_LEDGER), 'utf8'));
    return new Map(z.array(z.tuple([z.string(), z.string()])).parse(entries));
  } catch {
    // Without a ledger every file counts as the user's, which is the safe side.
    return new Map();
  }
}

export async function writeLedger(
  folder: string,
  ledger: Map<string, string | null>,
): Promise<void> {
  await writeFile(join(folder, EXPORT_LEDGER), JSON.stringify([...ledger]));
}
