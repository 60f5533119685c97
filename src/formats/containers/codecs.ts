import { createBrotliDecompress, createGunzip, createInflateRaw } from 'node:zlib';
import { Decompress } from 'fzstd';
import { through, type Bytes } from '../bytes';
import { unsnappy } from './snappy';

/** Each starts to yield before it has read all of its input. `size` is the output's. */
const CODECS = {
  UNCOMPRESSED: (bytes) => bytes,
  SNAPPY: unsnappy,
  ZSTD: unzstd,
  GZIP: (bytes) => through(bytes, createGunzip()),
  DEFLATE: (bytes) => through(bytes, createInflateRaw()),
  BROTLI: (bytes) => through(bytes, createBrotliDecompress()),
} satisfies Record<string, (bytes: Bytes, size: number) => Bytes>;

export type Codec = keyof typeof CODECS;

const WRONG_SIZE = 'a compressed part is not of the size that it declares';

export function isCodec(name: string): name is Codec {
  return Object.hasOwn(CODECS, name);
}

/** Holds the output to its declared `size`, so that limits can be checked on that. */
export async function* decompress(bytes: Bytes, codec: Codec, size: number): Bytes {
  let left = size;
  if (size === 0) return;
  for await (const chunk of CODECS[codec](bytes, size)) {
    if ((left -= chunk.length) < 0) break;
    yield chunk;
  }
  if (left !== 0) throw new Error(WRONG_SIZE);
}

async function* unzstd(bytes: Bytes, size: number): Bytes {
  const blocks: Buffer[] = [];
  let left = size;
  const decoder = new Decompress((block) => {
    // One piece of input can hold gigabytes, and they would all arrive before the next check.
    if ((left -= block.length) < 0) throw new Error(WRONG_SIZE);
    blocks.push(Buffer.from(block));
  });
  for await (const chunk of bytes) {
    decoder.push(chunk);
    yield* blocks.splice(0);
  }
  decoder.push(new Uint8Array(), true);
  yield* blocks;
}
