import { spelledInOrder, spellingsOf } from './spellings';

/** Setting this bit in each byte makes ASCII letters lower-case. */
const FOLD = 0x20202020;
const HASH_MULTIPLIER = 0x9e3779b1 | 0;
const TABLE_BITS = 15;
const SLOT_SHIFT = 32 - TABLE_BITS;
const BLOCK_GRAMS = 4;
/** From this many bytes, a word can afford grams of four, which are much rarer than three. */
const LONG_WORD = 7;

/**
 * Tells whether bytes hold a word, in any spelling. A word of n bytes or more covers one of the
 * grams (runs of g bytes) that start at every (n - g + 1)th byte, so only those are looked at.
 */
export function wordFinder(characters: string[]): (bytes: Buffer) => boolean {
  const spellings = characters.map(spellingsOf);
  const total = (pick: (...lengths: number[]) => number) =>
    spellings.reduce((sum, ways) => sum + pick(...ways.map(({ length }) => length)), 0);
  const [shortest, longest] = [total(Math.min), total(Math.max)];
  const gramBytes = Math.min(shortest, shortest < LONG_WORD ? 3 : 4);
  const stride = shortest - gramBytes + 1;
  // The multiplier's low zeros push the bytes after a short gram out of the product.
  const multiplier = HASH_MULTIPLIER << (32 - 8 * gramBytes);

  const hashes = new Set<number>();
  const table = new Uint8Array(2 ** TABLE_BITS);
  for (const gram of openingGrams(spellings, shortest, gramBytes)) {
    const hash = hashOf(gram, multiplier);
    hashes.add(hash);
    table[hash >>> SLOT_SHIFT] = 1;
  }
  const pattern = new RegExp(spelledInOrder(characters), 'i');
  const block = BLOCK_GRAMS * stride;
  const liesIn = (bytes: Buffer, from: number, to: number) =>
    pattern.test(bytes.toString('latin1', Math.max(0, from - stride), to + longest));

  return (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const end = bytes.length - block - 3;
    let at = 0;
    while ((at = nextListedBlock(view, at, end, stride, multiplier, table)) < end) {
      for (const next = at + block; at < next; at += stride) {
        const hash = hashOf(view.getInt32(at, true), multiplier);
        if (table[hash >>> SLOT_SHIFT] && hashes.has(hash) && liesIn(bytes, at, at)) return true;
      }
    }
    return liesIn(bytes, at, bytes.length);
  };
}

function hashOf(gram: number, multiplier: number): number {
  return Math.imul(gram | FOLD, multiplier);
}

/** Most of a search's time is spent here. Four grams to a branch, and `| 0`, make it twice as fast. */
function nextListedBlock(
  view: DataView,
  from: number,
  end: number,
  stride: number,
  multiplier: number,
  table: Uint8Array,
): number {
  let at = from;
  for (; at < end; at = (at + BLOCK_GRAMS * stride) | 0) {
    const listed =
      table[hashOf(view.getInt32(at, true), multiplier) >>> SLOT_SHIFT]! |
      table[hashOf(view.getInt32((at + stride) | 0, true), multiplier) >>> SLOT_SHIFT]! |
      table[hashOf(view.getInt32((at + 2 * stride) | 0, true), multiplier) >>> SLOT_SHIFT]! |
      table[hashOf(view.getInt32((at + 3 * stride) | 0, true), multiplier) >>> SLOT_SHIFT]!;
    if (listed) break;
  }
  return at;
}

/** The grams within the first `reach` bytes of any spelling of the word. */
function openingGrams(spellings: string[][], reach: number, gramBytes: number): Set<number> {
  const grams = new Set<number>();
  const visited = new Set<string>();
  const extend = (character: number, length: number, tail: number) => {
    const state = `${character} ${length} ${tail >>> 8}`;
    if (length >= reach || visited.has(state)) return;
    visited.add(state);
    for (const spelling of spellings[character] ?? []) {
      let gram = tail;
      for (let at = 0; at < spelling.length && length + at < reach; at++) {
        gram = (gram >>> 8) | ((spelling.charCodeAt(at) | (FOLD & 0xff)) << (8 * gramBytes - 8));
        if (length + at + 1 >= gramBytes) grams.add(gram);
      }
      extend(character + 1, length + spelling.length, gram);
    }
  };
  extend(0, 0, 0);
  return grams;
}
