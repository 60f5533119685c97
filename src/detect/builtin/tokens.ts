import { isUnspaced } from '../../trace/unspaced';
import { doubled, mix } from './hash-table';

export const WORD = 1;
export const NUMBER = 2;
/** A one-letter word, which is most often a variable. */
export const LETTER = 3;
export const OPERATOR = 4;
export const EQUALS = 5;
export const COMMA = 6;
/** The end of a sentence or a line. */
export const STOP = 7;
/** One character of a script that puts no spaces between words. */
export const UNSPACED = 8;
const IGNORED = 9;

/** A text as hashes, without case, spacing or markup. */
export interface Tokens {
  count: number;
  hashes: Int32Array;
  kinds: Int32Array;
}

const FULL_STOP = 46;
/** Both tables are filled in as characters are first met. */
const characterKinds = new Uint8Array(0x10000);
const foldedCodes = new Uint16Array(0x10000);

function kindOf(character: string): number {
  if (/[.?!\n]/.test(character)) return STOP;
  if (/[,;:]/.test(character)) return COMMA;
  if (/[=≈≡]/.test(character)) return EQUALS;
  if (/\p{Nd}/u.test(character)) return NUMBER;
  if (isUnspaced(character) || /\p{Cs}/u.test(character)) return UNSPACED;
  if (/[\p{L}\p{M}]/u.test(character)) return WORD;
  return /[-+/^<>%|\p{Sm}]/u.test(character) && character !== '×' ? OPERATOR : IGNORED;
}

function classify(code: number): number {
  const original = String.fromCharCode(code);
  const folded = original.normalize('NFKC').toLowerCase().charAt(0);
  const character = folded.replace('。', '.').replace('、', ',').replace('−', '-');
  foldedCodes[code] = character.charCodeAt(0);
  // A superscript is a token of its own: 2² is not 22.
  return (characterKinds[code] = /\p{No}/u.test(original) ? OPERATOR : kindOf(character));
}

function kindAt(text: string, index: number): number {
  if (index >= text.length) return IGNORED;
  const code = text.charCodeAt(index);
  return characterKinds[code] || classify(code);
}

const shared: Tokens = { count: 0, hashes: new Int32Array(1024), kinds: new Int32Array(1024) };

/** The result is valid until the next call, which reuses its arrays. */
export function tokenize(text: string): Tokens {
  while (shared.hashes.length < text.length) {
    shared.hashes = doubled(shared.hashes);
    shared.kinds = doubled(shared.kinds);
  }
  const { hashes, kinds } = shared;
  let count = 0;
  for (let index = 0; index < text.length;) {
    const start = index;
    let kind = kindAt(text, index++);
    if (kind === IGNORED) continue;
    if (kind === STOP && (count === 0 || kinds[count - 1] === STOP)) continue;
    let hash = foldedCodes[text.charCodeAt(start)]!;
    if (kind === WORD || kind === NUMBER) {
      while (kindAt(text, index) === kind || (kind === NUMBER && isDecimalPoint(text, index))) {
        hash = (Math.imul(hash, 131) + foldedCodes[text.charCodeAt(index++)]!) | 0;
      }
      if (kind === WORD && index === start + 1) kind = LETTER;
    }
    hashes[count] = mix(0x2545f491, hash);
    kinds[count++] = kind;
  }
  shared.count = count;
  return shared;
}

function isDecimalPoint(text: string, index: number): boolean {
  return (
    index + 1 < text.length &&
    text.charCodeAt(index) === FULL_STOP &&
    kindAt(text, index + 1) === NUMBER
  );
}
