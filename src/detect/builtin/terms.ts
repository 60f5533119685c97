import { cuesAt, lookUp } from './cues';
import { doubled, mix } from './hash-table';
import { COMMA, EQUALS, LETTER, NUMBER, STOP, UNSPACED, WORD, type Tokens } from './tokens';

/** The things whose novelty is tracked. A term's kind is its place in this list. */
export const TERM_KINDS = ['word', 'number', 'pair', 'result', 'run', 'formula', 'numberPair'];
export const CONTENT_WORD = 0;
export const NUMERAL = 1;
/** Two tokens in a row, not counting function words and punctuation. */
export const PAIR = 2;
/** A formula that an equals sign or a word such as "is" leads to. */
export const RESULT = 3;
/** Four tokens in a row. */
export const RUN = 4;
/** One side of an equation, or any other stretch of mathematics. */
export const FORMULA = 5;
const NUMBER_PAIR = 6;

/** How many tokens count as a step's opening. */
const OPENING = 8;

export interface Terms {
  count: number;
  hashes: Int32Array;
  kinds: Int32Array;
  /** Where the first sentence's terms end, and where the last sentence's begin. */
  firstSentenceEnd: number;
  lastSentenceStart: number;
  sentences: number;
  /** Sets of cues, as bits. */
  cues: number;
  openingCues: number;
  closingCues: number;
}

const shared: Terms = {
  count: 0,
  hashes: new Int32Array(1024),
  kinds: new Int32Array(1024),
  firstSentenceEnd: 0,
  lastSentenceStart: 0,
  sentences: 0,
  cues: 0,
  openingCues: 0,
  closingCues: 0,
};

function emit(kind: number, hash: number): void {
  if (shared.count === shared.hashes.length) {
    shared.hashes = doubled(shared.hashes);
    shared.kinds = doubled(shared.kinds);
  }
  shared.hashes[shared.count] = mix(hash, kind);
  shared.kinds[shared.count++] = kind;
}

/** The result is valid until the next call, which reuses it. */
export function findTerms(tokens: Tokens): Terms {
  const { hashes, kinds, count } = tokens;
  const terms = shared;
  terms.count = terms.firstSentenceEnd = terms.lastSentenceStart = terms.sentences = 0;
  terms.cues = terms.openingCues = terms.closingCues = 0;
  let lastContent = 0;
  let lastNumber = 0;
  let formula = 0;
  let formulaLength = 0;
  let formulaHasNumber = false;
  let expectsResult = false;

  // One turn past the end closes the last formula.
  for (let index = 0; index <= count; index++) {
    const kind = index < count ? kinds[index]! : STOP;
    const hash = index < count ? hashes[index]! : 0;
    let isContent = kind !== STOP && kind !== COMMA;
    let endsFormula = !isContent || kind === EQUALS;
    let leadsToResult = kind === EQUALS;

    if (kind === WORD || kind === UNSPACED || kind === LETTER) {
      const entry = lookUp(hash);
      const cues = cuesAt(tokens, index, entry);
      terms.cues |= cues;
      terms.closingCues |= cues;
      if (index < OPENING) terms.openingCues |= cues;
      isContent = !entry.isFunctionWord;
      endsFormula = kind !== LETTER && !entry.isMathWord;
      leadsToResult = entry.leadsToResult;
      if (isContent && kind !== LETTER) emit(CONTENT_WORD, hash);
    } else if (kind === NUMBER) {
      emit(NUMERAL, hash);
      if (lastNumber !== 0) emit(NUMBER_PAIR, mix(Math.imul(lastNumber, 31), hash));
      lastNumber = hash;
      formulaHasNumber = true;
    }

    if (isContent) {
      if (lastContent !== 0) emit(PAIR, mix(Math.imul(lastContent, 31), hash));
      lastContent = hash;
    }
    if (index >= 3 && index < count) {
      emit(
        RUN,
        mix(
          mix(mix(Math.imul(hashes[index - 3]!, 31), hashes[index - 2]!), hashes[index - 1]!),
          hash,
        ),
      );
    }

    if (endsFormula) {
      if (formulaLength >= 3) emit(FORMULA, formula);
      if (expectsResult && kind !== EQUALS && (formulaHasNumber || formulaLength >= 3)) {
        emit(RESULT, formula);
      }
      formula = formulaLength = 0;
      formulaHasNumber = false;
      expectsResult = leadsToResult;
    } else if (isContent) {
      formula = mix(formula, hash);
      formulaLength++;
    }

    if (kind === STOP && index < count - 1) {
      if (terms.sentences++ === 0) terms.firstSentenceEnd = terms.count;
      terms.lastSentenceStart = terms.count;
      terms.closingCues = 0;
    }
  }
  if (terms.sentences++ === 0) terms.firstSentenceEnd = terms.count;
  return terms;
}
