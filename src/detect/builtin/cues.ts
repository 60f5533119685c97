import { HashTable } from './hash-table';
import {
  CUE_PHRASES,
  FUNCTION_WORDS,
  LAYOUT_WORDS,
  MATH_WORDS,
  RESULT_WORDS,
  SETBACK_PHRASES,
} from './phrases';
import { tokenize, type Tokens } from './tokens';

const PHRASES = { ...CUE_PHRASES, ...SETBACK_PHRASES };
type Cue = keyof typeof PHRASES;
const ALL_CUES = Object.keys(PHRASES) as Cue[];
/** The cues that are features by themselves. They have the lowest bits. */
export const CUES = Object.keys(CUE_PHRASES);

/** What is known about a token before any trace is read. */
interface Entry {
  isFunctionWord: boolean;
  isMathWord: boolean;
  leadsToResult: boolean;
  /** The cue phrases that start with it. */
  phrases: { hashes: Int32Array; cueBit: number }[];
}

const blankEntry = (): Entry => ({
  isFunctionWord: false,
  isMathWord: false,
  leadsToResult: false,
  phrases: [],
});
const table = new HashTable();
const entries = [blankEntry()];

function hashesOf(text: string): Int32Array {
  const { hashes, count } = tokenize(text);
  return hashes.slice(0, count);
}

function define(hash: number): Entry {
  return (entries[table.add(hash)] ??= blankEntry());
}

export function cueBit(cue: Cue): number {
  return 1 << ALL_CUES.indexOf(cue);
}

for (const hash of hashesOf(`${FUNCTION_WORDS} ${LAYOUT_WORDS}`))
  define(hash).isFunctionWord = true;
for (const hash of hashesOf(`${MATH_WORDS} ${LAYOUT_WORDS}`)) define(hash).isMathWord = true;
for (const hash of hashesOf(RESULT_WORDS)) define(hash).leadsToResult = true;
for (const cue of ALL_CUES) {
  for (const hashes of PHRASES[cue].split('|').map(hashesOf)) {
    define(hashes[0]!).phrases.push({ hashes, cueBit: cueBit(cue) });
  }
}

export function lookUp(hash: number): Entry {
  return entries[table.find(hash)]!;
}

/** The bits of the cues that start at token `start`, whose entry is given. */
export function cuesAt({ hashes, count }: Tokens, start: number, { phrases }: Entry): number {
  let bits = 0;
  for (let index = 0; index < phrases.length; index++) {
    const phrase = phrases[index]!;
    const { length } = phrase.hashes;
    if (start + length > count) continue;
    let matched = 1;
    while (matched < length && hashes[start + matched] === phrase.hashes[matched]) matched++;
    if (matched === length) bits |= phrase.cueBit;
  }
  return bits;
}
