import type { Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { EXPORT_LEDGER, readLedger } from './export-ledger';
import { isPumaRun } from './containers/puma-run';
import { MAX_FOLDER_ENTRIES, MAX_FOLDER_FILES, tooMany } from './limits';

/** Other compressions than gzip are listed too, so that their files are not left out in silence. */
const TRACE_FILE =
  /\.(?:jsonl|ndjson|json|csv|tsv|parquet|eval|sse|txt|md)(?:\.(?:gz|gzip|zst|xz|bz2|lz4))?$/i;
const ABOUT_THE_FOLDER =
  /^(?:(?:readme|licen[cs]e)(?:[._-].*)?\.(?:md|txt)|(?:notice|copying|changelog|contributing|requirements)\.(?:md|txt)|(?:package(?:-lock)?|dataset_infos?)\.json)$/i;
const SKIPPED = /^(?:\.|node_modules$|__MACOSX$|__pycache__$)/;

const ANNOTATED_TRACES = '.thinkscope.jsonl';

let collator: Intl.Collator | undefined;

/** `run-2` before `run-10`. */
export function naturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}

/**
 * The sources that a path stands for: itself, or the trace files and PUMA runs in a folder and below
 * it. What cannot be read is listed as well, so that opening it gives the cause.
 */
export async function listTraceFiles(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => null))?.isDirectory()) return [path];
  const walk = new Walk();
  await walk.enter(path);
  // An export beside its sources would count their traces twice.
  const sources = walk.sources.length > 0 ? walk.sources : walk.exportedTraces;
  if (sources.length === 0) throw new Error('the folder holds no files of traces');
  return sources;
}

class Walk {
  readonly sources: string[] = [];
  readonly exportedTraces: string[] = [];
  private readonly entered = new Set<string>();
  private entries = 0;

  async enter(folder: string): Promise<void> {
    const entries = await this.list(folder).catch(() => void this.add(folder));
    if (!entries) return;
    if ((this.entries += entries.length) > MAX_FOLDER_ENTRIES)
      throw new Error(tooMany('entries; open a folder inside it', MAX_FOLDER_ENTRIES));

    const names = entries.map(({ name }) => name);
    const isRun = isPumaRun(names);
    if (isRun) this.add(folder);
    const exported = new Set(
      names.includes(EXPORT_LEDGER) ? (await readLedger(folder)).keys() : [],
    );
    for (const name of names.filter((own) => exported.has(own) && own.endsWith(ANNOTATED_TRACES))) {
      this.exportedTraces.push(join(folder, name));
    }
    const shown = entries.filter(({ name }) => !SKIPPED.test(name) && !exported.has(name));
    for (const entry of shown.sort((a, b) => naturalOrder(a.name, b.name))) {
      const { name } = entry;
      const path = join(folder, name);
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => null) : entry;
      const isTraces = !isRun && TRACE_FILE.test(name) && !ABOUT_THE_FOLDER.test(name);
      if (target?.isDirectory()) await this.enter(path);
      // Reading a pipe or a device could wait for ever.
      else if (isTraces && (!target || target.isFile())) this.add(path);
    }
  }

  /** Nothing for a folder that a link has already led to. */
  private async list(folder: string): Promise<Dirent[]> {
    const real = await realpath(folder);
    if (this.entered.has(real)) return [];
    this.entered.add(real);
    return readdir(folder, { withFileTypes: true });
  }

  private add(path: string): void {
    if (this.sources.push(path) > MAX_FOLDER_FILES)
      throw new Error(tooMany('files of traces; open a folder inside it', MAX_FOLDER_FILES));
  }
}
