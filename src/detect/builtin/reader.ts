import type { StepToScore } from '../detector';
import { TraceFeatures } from './features';
import { History } from './history';
import { Matches } from './matches';
import { Memory } from './memory';
import { findTerms } from './terms';
import { tokenize } from './tokens';
import { wordingBuckets, wordingScore } from './wording';

/** Turns a trace's steps into numbers, for the scorer and the trainer alike. */
export class TraceReader {
  private readonly memory = new Memory();
  private readonly features = new TraceFeatures(this.memory);
  private readonly history = new History();
  readonly matches = new Matches(this.memory);

  constructor(
    question: string,
    private readonly wordingWeights: Float32Array,
  ) {
    const terms = findTerms(tokenize(question));
    this.memory.read(terms);
    this.matches.add(terms);
  }

  /** The next step's row for the trees, valid until the next call. */
  read({ text, stated }: StepToScore): Float64Array {
    const tokens = tokenize(text);
    const terms = findTerms(tokens);
    this.memory.read(terms);
    this.matches.add(terms);
    return this.history.advance(
      this.features.describe(tokens, terms, stated),
      wordingScore(wordingBuckets(tokens), this.wordingWeights),
    );
  }
}
