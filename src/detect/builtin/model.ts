import type { StepScore, StepToScore } from '../detector';
import { dot, sigmoid } from './linear';
import type { Matches } from './matches';
import { TraceReader } from './reader';
import { compileTrees, type Trees } from './trees';

/** What `npm run fit:detector` writes to weights.json. */
export interface Weights {
  /** One whole number for each bucket, in units of `WORDING_UNIT`. */
  wording: number[];
  trees: Trees;
  ranker: number[];
}

export const WORDING_UNIT = 0.02;

/** A function that starts a trace, and returns the scorer of its steps. */
export function loadModel(
  weights: Weights,
): (question: string) => (step: StepToScore) => StepScore {
  const wording = Float32Array.from(weights.wording, (units) => units * WORDING_UNIT);
  const logOdds = compileTrees(weights.trees);
  const ranker = Float64Array.from(weights.ranker);

  function bestMatch(matches: Matches): number | null {
    let best: number | null = null;
    let bestScore = -Infinity;
    matches.forEach((earlier, row) => {
      const score = dot(ranker, row);
      if (score > bestScore) {
        bestScore = score;
        best = earlier;
      }
    });
    return best;
  }

  return (question) => {
    const reader = new TraceReader(question, wording);
    return (step) => {
      const redundancy = Math.round(1e4 * sigmoid(logOdds(reader.read(step)))) / 1e4;
      return { redundancy, repeats: bestMatch(reader.matches) };
    };
  };
}
