import { sigmoid } from '../../src/detect/builtin/linear';
import { Adagrad, type DescentOptions } from './adagrad';

/** A sparse row: `values[i]` stands in `columns[i]`, and a column may occur more than once. */
export interface SparseExample {
  columns: Int32Array;
  values: Float32Array;
  label: boolean;
}

export function fitLogistic(
  examples: SparseExample[],
  width: number,
  options: DescentOptions,
): { weights: Float64Array; bias: number } {
  const model = new Adagrad(width + 1, options);
  const { weights } = model;
  for (const { columns, values, label } of model.schedule(examples)) {
    let logOdds = weights[width]!;
    for (let at = 0; at < columns.length; at++) logOdds += weights[columns[at]!]! * values[at]!;
    const error = sigmoid(logOdds) - Number(label);
    for (let at = 0; at < columns.length; at++) model.descend(columns[at]!, error * values[at]!);
    model.descend(width, error);
  }
  return { weights: weights.subarray(0, width), bias: weights[width]! };
}
