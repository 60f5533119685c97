import { open, stat } from 'node:fs/promises';
import { jsonLines, LineFinder, type Line } from '../formats/containers/json-lines';
import { openRecords, type Source } from '../formats/source';
import { readBuffer } from './line-range';

// A plain JSON Lines file can be read from any point, and so faster than as a stream.

/** Below this, a stream is as fast. */
const SMALLEST_BYTES = 2 * 1024 * 1024;
const READ_BYTES = 1024 * 1024;
/** Fewer than Node's four I/O threads, so that a trace that is asked for does not queue. */
const READS_AT_ONCE = 3;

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
    const reads = Array.from({ length: READS_AT_ONCE }, () => readInto(readBuffer(READ_BYTES)));
    for (;;) {
      const { buffer, bytesRead } = await reads.shift()!;
      const lines = finder.find(buffer.subarray(0, bytesRead));
      if (bytesRead === 0) break;
      if (bytesRead < READ_BYTES) {
        // The file ends here or is still growing, so the reads ahead would leave a gap.
        await Promise.allSettled(reads.splice(0));
        requested = finder.position;
      }
      reads.push(readInto(buffer));
      yield { lines, position: finder.position };
    }
    yield { lines: finder.finish(), position: finder.position };
  } finally {
    await file.close();
  }
}
