import type { StepScore, StepToScore } from '../detector';
import { TraceFeatures } from './features';
import { History } from './history';
import { Matches } from './matches';
import { tokenize } from './tokens';
import { compileTrees, type Trees } from './trees';
import { wordingBuckets, wordingScore } from './wording';

/** What `npm run fit:detector` writes to weights.json. */
export interface Weights {
  /** One whole number for each bucket, in units of `WORDING_UNIT`. */
  wording: number[];
  trees: Trees;
  ranker: number[];
}

export const WORDING_UNIT = 0.05;

export function wordingWeights(units: number[]): Float32Array {
  return Float32Array.from(units, (count) => count * WORDING_UNIT);
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** A function that starts a trace, and returns the scorer of its steps. */
export function loadModel(
  weights: Weights,
): (question: string) => (step: StepToScore) => StepScore {
  const wording = wordingWeights(weights.wording);
  const logOdds = compileTrees(weights.trees);
  const ranker = Float64Array.from(weights.ranker);

  function bestMatch(matches: Matches): number | null {
    let best: number | null = null;
    let bestScore = -Infinity;
    matches.visit((earlier, row) => {
      let score = 0;
      for (let index = 0; index < row.length; index++) score += ranker[index]! * row[index]!;
      if (score > bestScore) {
        bestScore = score;
        best = earlier;
      }
    });
    return best;
  }

  return (question) => {
    const features = new TraceFeatures(question);
    const history = new History();
    const matches = new Matches(features.memory);
    return ({ text, stated }) => {
      const tokens = tokenize(text);
      features.read(tokens, stated);
      const row = history.advance(features.row, wordingScore(wordingBuckets(tokens), wording));
      return {
        redundancy: Math.round(1e4 * sigmoid(logOdds(row))) / 1e4,
        repeats: bestMatch(matches),
      };
    };
  };
}
