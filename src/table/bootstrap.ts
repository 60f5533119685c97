import { quantile } from 'd3-array';
import { randomLcg } from 'd3-random';

const SEED = 0.42;
const RESAMPLES = { most: 2000, fewest: 500 };
/** Past this many draws in all, fewer resamples are taken, to keep the table answering. */
const DRAWS = 10_000_000;

/** Resamples of fewer values say next to nothing about their spread. */
export const FEWEST_VALUES = 5;

/** The 95% percentile interval of the mean. The same values, in any order, give the same one. */
export function meanInterval(given: number[]): [low: number, high: number] | null {
  const { length } = given;
  if (length < FEWEST_VALUES) return null;
  const values = Float64Array.from(given).sort();
  const random = randomLcg(SEED);
  const resamples = Math.max(RESAMPLES.fewest, Math.min(RESAMPLES.most, DRAWS / length));
  const means = Array.from({ length: resamples }, () => {
    let sum = 0;
    for (let draw = 0; draw < length; draw++) sum += values[Math.floor(random() * length)] ?? 0;
    return sum / length;
  });
  return [quantile(means, 0.025) ?? NaN, quantile(means, 0.975) ?? NaN];
}
