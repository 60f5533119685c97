import { sigmoid } from '../../src/detect/builtin/model';
import { minimize } from './minimize';

/** A sparse row: `values[i]` stands in `columns[i]`, and a column may occur more than once. */
export interface SparseExample {
  columns: Int32Array;
  values: Float32Array;
  label: boolean;
}

export function fitLogistic(
  examples: SparseExample[],
  width: number,
  l2: number,
): { weights: Float64Array; bias: number } {
  const curvatures = new Float64Array(width + 1);
  for (const { columns, values } of examples) {
    for (let at = 0; at < columns.length; at++) curvatures[columns[at]!]! += values[at]! ** 2 / 4;
  }
  curvatures[width] = examples.length / 4;
  const fitted = minimize(
    (weights, gradient) => {
      let loss = 0;
      for (const { columns, values, label } of examples) {
        let logOdds = weights[width]!;
        for (let at = 0; at < columns.length; at++) logOdds += weights[columns[at]!]! * values[at]!;
        loss -= Math.log(sigmoid(label ? logOdds : -logOdds));
        const error = sigmoid(logOdds) - Number(label);
        for (let at = 0; at < columns.length; at++) gradient[columns[at]!]! += error * values[at]!;
        gradient[width]! += error;
      }
      return loss;
    },
    curvatures,
    l2,
  );
  return { weights: fitted.subarray(0, width), bias: fitted[width]! };
}
