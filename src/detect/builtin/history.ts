import { FEATURE_NAMES } from './features';

const CURRENT = [...FEATURE_NAMES, 'wording'];
const FAST_RATE = 0.35;
const SLOW_RATE = 0.1;

/** What the trees see: each feature now, a step ago, and averaged over the earlier steps. */
export const COLUMN_NAMES = ['now', 'previous', 'fast', 'slow'].flatMap((time) =>
  CURRENT.map((name) => `${name}@${time}`),
);

export class History {
  private readonly row = new Float64Array(COLUMN_NAMES.length);

  /** The result is valid until the next call. */
  advance(features: Float64Array, wording: number): Float64Array {
    const { row } = this;
    const width = CURRENT.length;
    for (let column = 0; column < width; column++) {
      const value = row[column]!;
      row[width + column] = value;
      row[2 * width + column]! += FAST_RATE * (value - row[2 * width + column]!);
      row[3 * width + column]! += SLOW_RATE * (value - row[3 * width + column]!);
    }
    row.set(features);
    row[width - 1] = wording;
    return row;
  }
}
