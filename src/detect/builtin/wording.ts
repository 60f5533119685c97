import { doubled, mix } from './hash-table';
import { Token, type Tokens } from './tokens';

export const WORDING_BUCKETS = 1 << 15;
/** How a step begins says most about it, so its first tokens count a second time. */
const OPENING_TOKENS = 6;
const OPENING_PHRASE = 3;

let shared: Int32Array = new Int32Array(1024);

/**
 * The buckets of a step's words and word pairs, with all numbers alike and all variables alike.
 * Unspaced scripts are left out: no weights are fitted for them, so theirs would be noise.
 * The result is valid until the next call.
 */
export function wordingBuckets({ hashes, kinds, count }: Tokens): Int32Array {
  while (shared.length < 2 * count + OPENING_TOKENS + OPENING_PHRASE) shared = doubled(shared);
  const buckets = shared;
  const mask = WORDING_BUCKETS - 1;
  let size = 0;
  let previous = 0;
  let opening = 1;
  for (let index = 0; index < count; index++) {
    const kind: Token = kinds[index]!;
    if (kind === Token.Unspaced) continue;
    const token = kind === Token.Number || kind === Token.Letter ? kind : hashes[index]!;
    buckets[size++] = token & mask;
    buckets[size++] = mix(previous << 1, token) & mask;
    if (index < OPENING_TOKENS) buckets[size++] = mix(1, token) & mask;
    if (index < OPENING_PHRASE) buckets[size++] = (opening = mix(opening + 1, token)) & mask;
    previous = token;
  }
  return buckets.subarray(0, size);
}

/** What each of a step's buckets counts for, so that a long step does not outweigh a short one. */
export function bucketValue(buckets: Int32Array): number {
  return (buckets.length + 20) ** -0.6;
}

export function wordingScore(buckets: Int32Array, weights: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < buckets.length; index++) sum += weights[buckets[index]!]!;
  return sum * bucketValue(buckets);
}
