import { open, type FileHandle } from 'node:fs/promises';
import { relative } from 'node:path';
import type { RawRecord } from '../formats/containers/container';
import { describeFileError } from '../formats/file-error';
import { listTraceFiles } from '../formats/folder';
import { LimitError, MAX_LISTED_RECORDS, tooMany } from '../formats/limits';
import type { Problem } from '../formats/problem';
import { readRecords, type Source } from '../formats/source';
import { findLines, lineFileSize } from './line-file';
import { sizeProblem } from './line-range';
import { Spool } from './spool';

export interface IndexedFile {
  /** Null for text that has no file. */
  path: string | null;
  /** Its path inside the folder that was opened; undefined when a file was. */
  name: string | undefined;
  /** The position of its first record in the index. */
  first: number;
  /** Whether its records are read from the spool rather than from the file. */
  spooled: boolean;
  shared?: Record<string, unknown>;
}

/** A record with its number in its file, from 1. */
export type NumberedRecord = RawRecord & { number: number };

/** Where each record of a file or folder lies, so that any can be read while the rest is found. */
export class RecordIndex {
  readonly files: IndexedFile[] = [];
  readonly problems: Problem[] = [];
  /** The share of the source that has been indexed, from 0 to 1. */
  progress = 0;
  /** The size of the records found so far. */
  bytes = 0;
  done = false;
  readonly finished: Promise<void>;

  private readonly offsets: number[] = [];
  private readonly lengths: number[] = [];
  private readonly lines: number[] = [];
  private readonly spool = new Spool();
  /** Kept open, so that a lone file stays readable after it is moved or deleted. */
  private loneFile?: Promise<FileHandle>;
  private closed = false;

  constructor(
    source: Source,
    private readonly onGrow: () => void,
  ) {
    this.finished = this.build(source);
  }

  get count(): number {
    return this.offsets.length;
  }

  byteLength(record: number): number {
    return this.lengths[record] ?? 0;
  }

  fileOf(record: number): IndexedFile {
    let [low, high] = [0, this.files.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.files[middle]?.first ?? Infinity) <= record) low = middle;
      else high = middle - 1;
    }
    const file = this.files[low];
    if (!file || !(record >= 0 && record < this.count))
      throw new Error(`there is no record ${record + 1}`);
    return file;
  }

  /** The end of a run of records from `start`, in one file and of about `bytes` in all. */
  runEnd(start: number, bytes: number, include: (record: number) => boolean = () => true): number {
    const file = this.fileOf(start);
    let end = start + 1;
    for (let size = this.byteLength(start); end < this.count && size < bytes; end++) {
      if (!include(end) || this.fileOf(end) !== file) break;
      size += this.byteLength(end);
    }
    return end;
  }

  /** Reads a run of records that lie in one file. */
  async read(start: number, end: number): Promise<NumberedRecord[]> {
    const file = this.fileOf(start);
    const from = this.offsets[start] ?? 0;
    const bytes = Buffer.alloc((this.offsets[end - 1] ?? 0) + this.byteLength(end - 1) - from);
    await this.readInto(bytes, file, from);
    return this.offsets.slice(start, end).map((offset, index) => ({
      json: bytes.subarray(offset - from, offset - from + this.byteLength(start + index)),
      line: this.lines[start + index] ?? 0,
      number: start + index - file.first + 1,
      shared: file.shared,
    }));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.finished;
    await this.spool.close();
    await this.loneFile?.then((file) => file.close()).catch(() => undefined);
  }

  private async readInto(bytes: Buffer, file: IndexedFile, position: number): Promise<void> {
    if (this.closed) throw new Error('the traces have been closed');
    const readFrom = (handle: FileHandle) => handle.read(bytes, 0, bytes.length, position);
    if (file.spooled || !file.path) await readFrom(await this.spool.flushed());
    else if (file.name === undefined) await readFrom(await (this.loneFile ??= open(file.path)));
    else {
      const handle = await open(file.path);
      await readFrom(handle).finally(() => handle.close());
    }
  }

  private async build(source: Source): Promise<void> {
    try {
      if ('path' in source) {
        const paths = await listTraceFiles(source.path);
        for (const [position, path] of paths.entries()) {
          const name = path === source.path ? undefined : relative(source.path, path);
          await this.add({ path }, name, (share) => (position + share) / paths.length);
        }
      } else {
        await this.add(source, undefined, (share) => share);
      }
    } catch (error) {
      this.problems.push({ line: null, message: describeFileError(error) });
    }
    this.progress = 1;
    this.done = true;
    this.onGrow();
  }

  private async add(source: Source, name: string | undefined, overall: (share: number) => number) {
    if (this.closed) return;
    const path = 'path' in source ? source.path : null;
    const file: IndexedFile = { path, name, first: this.count, spooled: false };
    this.files.push(file);
    const size = await lineFileSize(source);
    if (path && size)
      await this.addLines(path, name, (bytes) => overall(Math.min(1, bytes / size)));
    else await this.addRecords(source, file, overall);
  }

  private async addLines(path: string, name: string | undefined, share: (bytes: number) => number) {
    try {
      for await (const { lines, position } of findLines(path)) {
        if (this.closed) return;
        for (const line of lines) {
          const problem = sizeProblem(line);
          if (problem) this.problems.push({ file: name, ...problem });
          else this.push(line.offset, line.length, line.line);
        }
        this.progress = share(position);
        this.onGrow();
      }
    } catch (error) {
      if (error instanceof LimitError) throw error;
      this.problems.push({ file: name, line: null, message: describeFileError(error) });
    }
  }

  private async addRecords(source: Source, file: IndexedFile, overall: (share: number) => number) {
    for await (const record of readRecords(source)) {
      if (this.closed) return;
      if ('problem' in record) {
        this.problems.push({ file: file.name, ...record.problem });
        continue;
      }
      file.spooled = record.offset === undefined;
      file.shared = record.shared;
      const offset = record.offset ?? (await this.spool.add(record.json));
      this.push(offset, record.json.length, record.line);
      this.progress = overall(record.progress ?? 0);
      this.onGrow();
    }
  }

  private push(offset: number, length: number, line: number): void {
    if (this.count === MAX_LISTED_RECORDS) {
      const excess = tooMany('records for the viewer', MAX_LISTED_RECORDS);
      throw new LimitError(`${excess}, and the rest are left out; the command line reads them all`);
    }
    this.offsets.push(offset);
    this.lengths.push(length);
    this.lines.push(line);
    this.bytes += length;
  }
}
