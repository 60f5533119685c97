import { pipeline, Readable, type Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { asDamage } from './file-error';
import { ExpansionLimit, LimitError } from './limits';

export type Bytes = AsyncIterable<Buffer>;

export const CHUNK_BYTES = 1024 * 1024;
const HEAD_BYTES = 4096;
const MOST_HELD_BYTES = 128 * CHUNK_BYTES;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text; save it as UTF-8');
  }
}

export interface PlainBytes {
  /** The first bytes, for recognising the format. */
  head: Buffer;
  bytes: Bytes;
  /** Whether these are the source's own bytes, so that offsets into them hold for the file. */
  verbatim: boolean;
}

/** Uncompressed UTF-8. */
export async function plainBytes(source: Bytes): Promise<PlainBytes> {
  const own = await peek(source);
  let plain = own;
  if (plain.head.subarray(0, 2).equals(GZIP_MAGIC)) plain = await peek(gunzip(plain.bytes));
  const encoding = getBOMEncoding(plain.head);
  if (encoding) plain = await peek(toUtf8(plain.bytes, encoding));
  return { ...plain, verbatim: plain === own };
}

async function* gunzip(bytes: Bytes): Bytes {
  const inflater = createGunzip({ chunkSize: CHUNK_BYTES });
  const limit = new ExpansionLimit();
  let consumed = 0;
  // Held back, since a bomb's start is millions of records that would all be analysed.
  const suspect: Buffer[] = [];
  let held = 0;
  try {
    for await (const chunk of through(bytes, inflater)) {
      limit.charge(inflater.bytesWritten - consumed, chunk.length);
      consumed = inflater.bytesWritten;
      suspect.push(chunk);
      if (limit.isSuspect && (held += chunk.length) < MOST_HELD_BYTES) continue;
      held = 0;
      yield* suspect.splice(0);
    }
    yield* suspect;
  } catch (error) {
    if (!(error instanceof LimitError)) yield* suspect;
    throw asDamage('the gzip data', error);
  }
}

export function through(bytes: Bytes, transform: Transform): Bytes {
  // A failure anywhere in the pipeline surfaces in the stream that is being read.
  return pipeline(Readable.from(bytes, { highWaterMark: 1 }), transform, () => {});
}

async function* toUtf8(bytes: Bytes, encoding: string): Bytes {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of bytes) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

async function peek(source: Bytes): Promise<{ head: Buffer; bytes: Bytes }> {
  const iterator = source[Symbol.asyncIterator]();
  const read: Buffer[] = [];
  let length = 0;
  while (length < HEAD_BYTES) {
    const next = await iterator.next();
    if (next.done) break;
    read.push(next.value);
    length += next.value.length;
  }
  async function* replayed(): Bytes {
    yield* read;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head: Buffer.concat(read, Math.min(length, HEAD_BYTES)), bytes: replayed() };
}
