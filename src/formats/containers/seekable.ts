import { open } from 'node:fs/promises';
import { ByteQueue } from '../byte-queue';
import type { Bytes } from '../bytes';
import { LimitError, MAX_RECORD_BYTES, tooLarge } from '../limits';

/** Pieces start small, since a first row needs the start of every column. */
const [FIRST_PIECE_BYTES, PIECE_BYTES] = [8 * 1024, 256 * 1024];

/** Bytes that can be read in any order. */
export interface Seekable {
  size: number;
  /** Fewer bytes than asked for only at the end. */
  read(start: number, length: number): Promise<Buffer>;
  close(): Promise<void>;
}

/** The file, or else a copy in memory of what was piped or gzipped. */
export async function openSeekable(bytes: Bytes, path: string | undefined): Promise<Seekable> {
  if (path === undefined) return inMemory(bytes);
  const file = await open(path);
  const { size } = await file.stat();
  return {
    size,
    async read(start, length) {
      const buffer = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, size - start)));
      return buffer.subarray(0, (await file.read(buffer, 0, buffer.length, start)).bytesRead);
    },
    close: () => file.close(),
  };
}

export async function* piecesOf(file: Seekable, start: number, length: number): Bytes {
  if (start < 0 || start + length > file.size) throw new Error('a part lies outside the file');
  for (let done = 0; done < length;) {
    const size = Math.min(done + FIRST_PIECE_BYTES, PIECE_BYTES, length - done);
    yield await file.read(start + done, size);
    done += size;
  }
}

async function inMemory(bytes: Bytes): Promise<Seekable> {
  const whole = await new ByteQueue(bytes).fill(MAX_RECORD_BYTES + 1);
  if (whole.length > MAX_RECORD_BYTES) {
    const what = 'piped or gzipped, this format is held in memory, and it';
    throw new LimitError(`${tooLarge(what, MAX_RECORD_BYTES)}; open it as a plain file`);
  }
  return {
    size: whole.length,
    read: (start, length) => Promise.resolve(whole.subarray(start, start + length)),
    close: () => Promise.resolve(),
  };
}
