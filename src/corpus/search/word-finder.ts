import { spelledInOrder, spellingsOf } from './spellings';

/** Setting this bit in each byte makes ASCII letters lower-case. */
const FOLD = 0x20202020;
const HASH_MULTIPLIER = 0x9e3779b1 | 0;
const TABLE_BITS = 14;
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
  const mask = (-1 >>> (32 - 8 * gramBytes)) | 0;

  const grams = openingGrams(spellings, shortest, gramBytes);
  const table = new Uint8Array(2 ** TABLE_BITS);
  for (const gram of grams) table[slotOf(gram)] = 1;
  const pattern = new RegExp(spelledInOrder(characters), 'i');
  const liesAround = (bytes: Buffer, at: number) =>
    pattern.test(bytes.toString('latin1', Math.max(0, at - stride), at + longest));

  return (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const end = bytes.length - 3;
    let at = 0;
    for (; (at = nextListed(view, at, end, stride, mask, table)) < end; at += stride) {
      if (grams.has((view.getInt32(at, true) | FOLD) & mask) && liesAround(bytes, at)) return true;
    }
    // Four bytes cannot be read here, though a shorter gram may fit.
    return at + gramBytes <= bytes.length && liesAround(bytes, at);
  };
}

function slotOf(gram: number): number {
  return Math.imul(gram, HASH_MULTIPLIER) >>> (32 - TABLE_BITS);
}

/** Nearly all of a search's time is spent here. */
function nextListed(
  view: DataView,
  from: number,
  end: number,
  stride: number,
  mask: number,
  table: Uint8Array,
): number {
  let at = from;
  while (at < end && table[slotOf((view.getInt32(at, true) | FOLD) & mask)] === 0) at += stride;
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
        gram = (gram >>> 8) | ((spelling.charCodeAt(at) | 0x20) << (8 * gramBytes - 8));
        if (length + at + 1 >= gramBytes) grams.add(gram);
      }
      extend(character + 1, length + spelling.length, gram);
    }
  };
  extend(0, 0, 0);
  return grams;
}
