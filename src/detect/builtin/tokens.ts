import { isUnspaced } from '../../trace/unspaced';
import { mix } from './hash-table';

export const enum Token {
  Word = 1,
  Number,
  /** A one-letter word, which is most often a variable. */
  Letter,
  Operator,
  Equals,
  Comma,
  /** The end of a sentence or a line. */
  Stop,
  /** One character of a script that puts no spaces between words. */
  Unspaced,
  Ignored,
}

/** A text as hashes, without case, spacing or markup. */
export interface Tokens {
  count: number;
  hashes: Int32Array;
  kinds: Int32Array;
}

const FULL_STOP = 46;
/** For each UTF-16 unit, once it has been met: its plain lower-case form times 16, plus its kind. */
const knownCharacters = new Int32Array(0x10000);

function kindOf(character: string): Token {
  if (/[.?!\n]/.test(character)) return Token.Stop;
  if (/[,;:]/.test(character)) return Token.Comma;
  if (/[=≈≡]/.test(character)) return Token.Equals;
  if (/\p{Nd}/u.test(character)) return Token.Number;
  if (isUnspaced(character) || /\p{Cs}/u.test(character)) return Token.Unspaced;
  if (/[\p{L}\p{M}]/u.test(character)) return Token.Word;
  return /[-+/^<>%|\p{Sm}]/u.test(character) && character !== '×' ? Token.Operator : Token.Ignored;
}

function classify(code: number): number {
  const original = String.fromCharCode(code);
  const folded = original.normalize('NFKC').toLowerCase().charAt(0);
  const character = folded.replace('。', '.').replace('、', ',').replace('−', '-');
  // A superscript is a token of its own: 2² is not 22.
  const kind = /\p{No}/u.test(original) ? Token.Operator : kindOf(character);
  return (knownCharacters[code] = (character.charCodeAt(0) << 4) | kind);
}

function kindIn(entry: number): Token {
  return entry & 15;
}

let characters = new Int32Array(0);
const shared: Tokens = { count: 0, hashes: new Int32Array(0), kinds: new Int32Array(0) };

/** The text's entries in `knownCharacters`, and two blanks to look ahead into. */
function classifyAll(text: string): Int32Array {
  const { length } = text;
  if (characters.length < length + 2) {
    characters = new Int32Array(2 * length + 2);
    shared.hashes = new Int32Array(characters.length);
    shared.kinds = new Int32Array(characters.length);
  }
  const known = knownCharacters;
  const classified = characters;
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index);
    classified[index] = known[code]! || classify(code);
  }
  classified[length] = classified[length + 1] = Token.Ignored;
  return classified;
}

/** The result is valid until the next call, which reuses its arrays. */
export function tokenize(text: string): Tokens {
  const classified = classifyAll(text);
  const { hashes, kinds } = shared;
  const { length } = text;
  let count = 0;
  let previous = Token.Stop;
  for (let index = 0; index < length;) {
    let hash = classified[index++]!;
    let kind = kindIn(hash);
    if (kind === Token.Ignored || (kind === Token.Stop && previous === Token.Stop)) continue;
    if (kind <= Token.Number) {
      const second = index;
      for (; ; index++) {
        const next = classified[index]!;
        if (kindIn(next) !== kind) {
          const isDecimalPoint =
            kind === Token.Number &&
            next >> 4 === FULL_STOP &&
            kindIn(classified[index + 1]!) === kind;
          if (!isDecimalPoint) break;
        }
        hash = (Math.imul(hash, 131) + (next >> 4)) | 0;
      }
      if (kind === Token.Word && index === second) kind = Token.Letter;
    }
    hashes[count] = mix(0x2545f491, hash);
    kinds[count++] = previous = kind;
  }
  shared.count = count;
  return shared;
}
