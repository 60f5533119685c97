export interface Prediction {
  probability: number;
  label: boolean;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The chance that a positive scores above a negative; a tie counts half. */
export function auc(predictions: Prediction[]): number {
  const sorted = predictions.toSorted((a, b) => a.probability - b.probability);
  let negativesBelow = 0;
  let wins = 0;
  for (let index = 0; index < sorted.length;) {
    const { probability } = sorted[index]!;
    let positives = 0;
    let negatives = 0;
    do {
      if (sorted[index]!.label) positives++;
      else negatives++;
    } while (sorted[++index]?.probability === probability);
    wins += positives * (negativesBelow + negatives / 2);
    negativesBelow += negatives;
  }
  return wins / (negativesBelow * (sorted.length - negativesBelow));
}

export function brierScore(predictions: Prediction[]): number {
  return mean(predictions.map(({ probability, label }) => (probability - Number(label)) ** 2));
}

/** Expected calibration error, over ten bins of equal width. */
export function calibrationError(predictions: Prediction[]): number {
  const gaps = new Float64Array(10);
  for (const { probability, label } of predictions) {
    gaps[Math.min(9, Math.floor(10 * probability))]! += probability - Number(label);
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / predictions.length;
}
