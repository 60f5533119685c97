import { cueBit, cuesAt, lookUp } from './cues';
import { doubled, mix } from './hash-table';
import { Token, type Tokens } from './tokens';

/** The things whose novelty is tracked. */
export const enum Term {
  Word,
  Number,
  /** Two tokens in a row, not counting function words and punctuation. */
  Pair,
  /** A formula that an equals sign or a word such as "is" leads to. */
  Result,
  Sentence,
  /** One side of an equation, or any other stretch of mathematics. */
  Formula,
  /** Two numbers in a row, whatever stands between them. */
  NumberPair,
}
export const TERM_NAMES = ['word', 'number', 'pair', 'result', 'sentence', 'formula', 'numberPair'];

/** How many tokens count as a step's opening. */
const OPENING = 8;
const HEDGES = cueBit('hedge') | cueBit('doubt');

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
  /** The cues of the sentences without a "maybe", an "if" or the like. */
  assertedCues: number;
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
  assertedCues: 0,
};

function emit(kind: Term, hash: number): void {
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
  terms.cues = terms.openingCues = terms.closingCues = terms.assertedCues = 0;
  let lastContent = 0;
  let lastNumber = 0;
  let sentence = 0;
  let formula = 0;
  let formulaLength = 0;
  let formulaHasNumber = false;
  let expectsResult = false;

  // One turn past the end closes the last formula and sentence.
  for (let index = 0; index <= count; index++) {
    const kind: Token = index < count ? kinds[index]! : Token.Stop;
    const hash = index < count ? hashes[index]! : 0;
    let isContent = kind !== Token.Stop && kind !== Token.Comma;
    let endsFormula = !isContent || kind === Token.Equals;
    let leadsToResult = kind === Token.Equals;

    if (kind === Token.Word || kind === Token.Unspaced || kind === Token.Letter) {
      const entry = lookUp(hash);
      if (entry.phrases.length > 0) {
        const cues = cuesAt(tokens, index, entry);
        terms.cues |= cues;
        terms.closingCues |= cues;
        if (index < OPENING) terms.openingCues |= cues;
      }
      isContent = !entry.isFunctionWord;
      endsFormula = kind !== Token.Letter && !entry.isMathWord;
      leadsToResult = entry.leadsToResult;
      if (isContent && kind !== Token.Letter) emit(Term.Word, hash);
    } else if (kind === Token.Number) {
      emit(Term.Number, hash);
      if (lastNumber !== 0) emit(Term.NumberPair, mix(lastNumber << 1, hash));
      lastNumber = hash;
      formulaHasNumber = true;
    }

    if (isContent) {
      if (lastContent !== 0) emit(Term.Pair, mix(lastContent << 1, hash));
      lastContent = hash;
    }

    if (endsFormula) {
      if (formulaLength >= 3) emit(Term.Formula, formula);
      if (expectsResult && kind !== Token.Equals && (formulaHasNumber || formulaLength >= 3)) {
        emit(Term.Result, formula);
      }
      formula = formulaLength = 0;
      formulaHasNumber = false;
      expectsResult = leadsToResult;
    } else if (isContent) {
      formula = mix(formula, hash);
      formulaLength++;
    }

    if (kind !== Token.Stop) {
      sentence = mix(sentence, hash);
    } else if (sentence !== 0) {
      emit(Term.Sentence, sentence);
      sentence = 0;
      if ((terms.closingCues & HEDGES) === 0) terms.assertedCues |= terms.closingCues;
      if (terms.sentences++ === 0) terms.firstSentenceEnd = terms.count;
      if (index < count - 1) {
        terms.lastSentenceStart = terms.count;
        terms.closingCues = 0;
      }
    }
  }
  return terms;
}
