import { FEATURE_NAMES } from './features';

const CURRENT = [...FEATURE_NAMES, 'wording'];
/** How much of its weight a step keeps in each average when another step follows. */
const DECAYS = [0.4, 0.8, 0.97];

/** What the trees see: each feature now, and its moving averages over the earlier steps. */
const COLUMN_NAMES = [
  ...CURRENT,
  ...DECAYS.flatMap((decay) => CURRENT.map((name) => `${name}@${decay}`)),
];

export class History {
  private readonly row = new Float64Array(COLUMN_NAMES.length);
  private readonly totalWeights = new Float64Array(DECAYS.length);
  private isFirstStep = true;

  /** The result is valid until the next call. */
  advance(features: Float64Array, wording: number): Float64Array {
    if (!this.isFirstStep) this.absorbCurrentStep();
    this.isFirstStep = false;
    this.row.set(features);
    this.row[features.length] = wording;
    return this.row;
  }

  private absorbCurrentStep(): void {
    const { row, totalWeights } = this;
    const width = CURRENT.length;
    for (let average = 0; average < DECAYS.length; average++) {
      const rate = 1 / (totalWeights[average] = DECAYS[average]! * totalWeights[average]! + 1);
      for (let column = 0, at = (average + 1) * width; column < width; column++, at++) {
        row[at]! += rate * (row[column]! - row[at]!);
      }
    }
  }
}
