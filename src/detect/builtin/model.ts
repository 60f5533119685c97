import type { StepScore, StepToScore } from '../detector';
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
    matches.forEach((earlier, row) => {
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
    const reader = new TraceReader(question, wording);
    return (step) => {
      const redundancy = Math.round(1e4 * sigmoid(logOdds(reader.read(step)))) / 1e4;
      return { redundancy, repeats: bestMatch(reader.matches) };
    };
  };
}
