import { closeSync, openSync, readSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { oversized } from '../formats/containers/container';
import { jsonLines, LineFinder, NEWLINE, type Line } from '../formats/containers/json-lines';
import { MAX_RECORD_BYTES } from '../formats/limits';
import type { Problem } from '../formats/problem';
import { openRecords, type Source } from '../formats/source';

// A plain JSON Lines file can be read from any point, and so faster than as a stream.

/** Below this, a stream is as fast. */
const SMALLEST_BYTES = 2 * 1024 * 1024;
const READ_BYTES = 1024 * 1024;
/** Fewer than Node's four I/O threads, so that a trace that is asked for does not queue. */
const READS_AT_ONCE = 3;
/** Read past a range at first, for the end of its last line. */
const OVERRUN_BYTES = 64 * 1024;

/** The size of a large, uncompressed UTF-8 file of JSON Lines; null for any other source. */
export async function lineFileSize(source: Source): Promise<number | null> {
  const file = 'path' in source && (await stat(source.path).catch(() => null));
  // What is read from a named pipe cannot be read again.
  if (!file || !file.isFile() || file.size < SMALLEST_BYTES) return null;
  const opened = await openRecords(source).catch(() => null);
  if (!opened) return null;
  try {
    if (opened.container !== jsonLines || !opened.verbatim) return null;
    // The stream says what is wrong with a file that has no records.
    return (await opened.records[Symbol.asyncIterator]().next()).done ? null : file.size;
  } catch {
    return null;
  } finally {
    opened.close();
  }
}

export function sizeProblem({ line, length }: Line): Problem | undefined {
  const refused = length > MAX_RECORD_BYTES && oversized(line);
  return refused && 'problem' in refused ? refused.problem : undefined;
}

/** A file's lines in order, some at a time, with how many bytes have been read. */
export async function* findLines(
  path: string,
): AsyncGenerator<{ lines: Line[]; position: number }> {
  const file = await open(path);
  let requested = 0;
  const readInto = (buffer: Buffer) => {
    const read = file.read(buffer, 0, READ_BYTES, requested);
    requested += READ_BYTES;
    // It is awaited in its turn, unless an earlier read is the last.
    read.catch(() => undefined);
    return read;
  };
  try {
    const finder = new LineFinder();
    const reads = Array.from({ length: READS_AT_ONCE }, () => readInto(Buffer.alloc(READ_BYTES)));
    for (;;) {
      const { buffer, bytesRead } = await reads.shift()!;
      const lines = finder.find(buffer.subarray(0, bytesRead));
      if (bytesRead === 0) return yield { lines: finder.finish(), position: finder.position };
      if (bytesRead < READ_BYTES) {
        // The file ends here or is still growing, so the reads ahead would leave a gap.
        await Promise.allSettled(reads.splice(0));
        requested = finder.position;
      }
      reads.push(readInto(buffer));
      yield { lines, position: finder.position };
    }
  } finally {
    await file.close();
  }
}

export interface ByteRange {
  path: string;
  from: number;
  to: number;
}

let rangeBuffer = Buffer.alloc(0);

/**
 * The lines that start in a range, numbered from 1, and how many there are with the blank ones.
 * Their offsets are into `bytes`, which the next call overwrites. It blocks, so it is for a thread.
 */
export function readLineRange({ path, from, to }: ByteRange): {
  bytes: Buffer;
  lines: Line[];
  lineCount: number;
} {
  // The byte before the range tells whether a line starts with it.
  const start = Math.max(0, from - 1);
  const file = openSync(path, 'r');
  try {
    for (let overrun = OVERRUN_BYTES; ; overrun *= 4) {
      const wanted = to - start + Math.min(overrun, MAX_RECORD_BYTES + 1);
      const read = readBytes(file, start, wanted);
      const first = from === 0 ? 0 : read.indexOf(NEWLINE) + 1;
      if (from > 0 && (first === 0 || start + first >= to))
        return { bytes: read, lines: [], lineCount: 0 };

      const last = read.indexOf(NEWLINE, to - start - 1);
      if (last < 0 && read.length === wanted && overrun <= MAX_RECORD_BYTES) continue;
      const bytes = read.subarray(first, last < 0 ? read.length : last + 1);
      const finder = new LineFinder();
      const lines = finder.find(bytes);
      const lineCount = finder.line - (last < 0 ? 0 : 1);
      return { bytes, lines: lines.concat(finder.finish()), lineCount };
    }
  } finally {
    closeSync(file);
  }
}

function readBytes(file: number, position: number, wanted: number): Buffer {
  if (rangeBuffer.length < wanted) rangeBuffer = Buffer.allocUnsafeSlow(wanted);
  let length = 0;
  for (let read = 1; read > 0 && length < wanted; length += read)
    read = readSync(file, rangeBuffer, length, wanted - length, position + length);
  return rangeBuffer.subarray(0, length);
}
