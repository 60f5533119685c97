import { mkdir, open, readFile, realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { editSchema, type Edit } from '../annotations/annotations';
import { describeFileError } from '../formats/file-error';
import type { Problem } from '../formats/problem';
import { hashOf } from './hash';
import { dataFolder } from './user-folders';

const SIDECAR_EXTENSION = '.thinkscope-notes';
const SIDECAR_VERSION = 1;
const UNWRITABLE = ['EACCES', 'EPERM', 'EROFS'];

const entrySchema = z.object({
  version: z.literal(SIDECAR_VERSION),
  /** The trace's content hash. */
  trace: z.string(),
  at: z.iso.datetime(),
  edit: editSchema,
});

type Entry = z.infer<typeof entrySchema>;

/**
 * What the user has said about a file's traces: an append-only log beside the file or, where that
 * cannot be written, in the user's data folder. Both are always read.
 */
export class Sidecar {
  problems: Problem[] = [];
  private edits = new Map<string, Edit[]>();
  private latest = 0;
  private reading = Promise.resolve<string[]>([]);

  private constructor(readonly paths: string[]) {}

  /** `tracePath` is null for text that has no file, which is then known by its content alone. */
  static async open(tracePath: string | null): Promise<Sidecar> {
    const file = tracePath && (await realpath(tracePath).catch(() => tracePath));
    const name = file ? `${basename(file).slice(0, 40)}-${hashOf(file)}` : 'text';
    const fallback = join(dataFolder(), 'sidecars', name + SIDECAR_EXTENSION);
    const sidecar = new Sidecar(file ? [file + SIDECAR_EXTENSION, fallback] : [fallback]);
    await sidecar.reload();
    return sidecar;
  }

  editsOf(traceHash: string): readonly Edit[] {
    return this.edits.get(traceHash) ?? [];
  }

  /** Takes in what other windows have written. Returns the hashes of the traces that changed. */
  reload(): Promise<string[]> {
    // In turn, so that a slow earlier read cannot overwrite a later one.
    return (this.reading = this.reading.then(() => this.read()));
  }

  private async read(): Promise<string[]> {
    const logs = await Promise.all(this.paths.map(readLog));
    const entries = logs.flatMap((log) => log.entries);
    // One log is in order as written, whatever its writers' clocks said.
    if (logs.every((log) => log.entries.length > 0) && logs.length > 1) {
      entries.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
    }
    const before = this.edits;
    this.edits = new Map();
    for (const { trace, edit, at } of entries) {
      const edits = this.edits.get(trace) ?? [];
      this.edits.set(trace, edits);
      edits.push(edit);
      this.latest = Math.max(this.latest, Date.parse(at));
    }
    this.problems = logs.flatMap((log) => log.problems);
    const traces = new Set([...before.keys(), ...this.edits.keys()]);
    return [...traces].filter(
      (trace) => before.get(trace)?.length !== this.edits.get(trace)?.length,
    );
  }

  /** Resolves once the edit is on disk, with the hashes of the traces that changed. */
  async append(traceHash: string, edit: Edit): Promise<string[]> {
    const at = new Date(Math.max(Date.now(), this.latest + 1)).toISOString();
    const entry: Entry = { version: SIDECAR_VERSION, trace: traceHash, at, edit };
    for (const path of this.paths) {
      try {
        await appendLine(path, JSON.stringify(entry));
        break;
      } catch (error) {
        const unwritable = UNWRITABLE.includes((error as NodeJS.ErrnoException).code ?? '');
        if (unwritable && path !== this.paths.at(-1)) continue;
        throw new Error(`the annotation was not saved to ${path}: ${describeFileError(error)}`, {
          cause: error,
        });
      }
    }
    return this.reload();
  }
}

async function appendLine(path: string, line: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, 'a+');
  try {
    const { size } = await file.stat();
    const last = Buffer.from('\n');
    if (size > 0) await file.read(last, 0, 1, size - 1);
    // A killed writer may have left half a line. One write keeps two windows' lines apart.
    await file.appendFile(`${last.toString() === '\n' ? '' : '\n'}${line}\n`);
    await file.datasync();
  } finally {
    await file.close();
  }
}

async function readLog(path: string): Promise<{ entries: Entry[]; problems: Problem[] }> {
  const log = { entries: [] as Entry[], problems: [] as Problem[] };
  const file = basename(path);
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    const absent = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(error.code ?? '');
    if (!absent) log.problems.push({ file, line: null, message: describeFileError(error) });
  });
  const lines = bytes ? new TextDecoder().decode(bytes).split('\n') : [];
  for (const [index, text] of lines.entries()) {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      // A crash leaves the start of an entry, whose edit was never confirmed.
      if (!text.trim() || (text.startsWith('{') && !text.trimEnd().endsWith('}}'))) continue;
    }
    const entry = entrySchema.safeParse(value).data;
    const message =
      'this annotation is damaged or from a later ThinkScope; it is kept but not used';
    if (entry) log.entries.push(entry);
    else log.problems.push({ file, line: index + 1, message });
  }
  return log;
}
