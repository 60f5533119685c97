import { sigmoid } from '../../src/detect/builtin/model';
import type { Trees } from '../../src/detect/builtin/trees';
import { mean } from './metrics';
import { seededRandom } from './random';

export interface Example {
  row: Float64Array;
  label: boolean;
}

export interface TreeOptions {
  trees: number;
  depth: number;
  learningRate: number;
  l2: number;
  /** The least sum of p(1 − p) in a leaf. */
  minLeafWeight: number;
  /** The shares of the rows and of the columns that each tree sees. */
  rowShare: number;
  columnShare: number;
}

const BINS = 32;
/** The threshold of a node that does not split: every row goes left. */
const NO_SPLIT = 1e30;

interface Column {
  feature: number;
  thresholds: number[];
  /** For each row, how many thresholds it exceeds. */
  bins: Uint8Array;
}

export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

function binColumn(examples: Example[], feature: number): Column {
  const values = new Float64Array(examples.length).map((_, row) => examples[row]!.row[feature]!);
  const sorted = values.toSorted();
  const cuts = new Set<number>();
  for (let bin = 1; bin < BINS; bin++) {
    const quantile = sorted[Math.floor((bin * sorted.length) / BINS)]!;
    const above =
      sorted.indexOf(quantile) === 0 ? sorted.lastIndexOf(quantile) + 1 : sorted.indexOf(quantile);
    if (above < sorted.length) cuts.add(rounded((sorted[above - 1]! + sorted[above]!) / 2));
  }
  const thresholds = [...cuts];
  const bins = new Uint8Array(values.length).map((_, row) => {
    let bin = 0;
    while (bin < thresholds.length && values[row]! > thresholds[bin]!) bin++;
    return bin;
  });
  return { feature, thresholds, bins };
}

/** Gradient boosting with the logistic loss, on binned columns. The same input gives the same trees. */
export function fitTrees(examples: Example[], options: TreeOptions): Trees {
  const { depth, learningRate, l2, minLeafWeight } = options;
  const random = seededRandom(1);
  const allColumns = Array.from(examples[0]!.row, (_, feature) => binColumn(examples, feature));
  const allRows = Int32Array.from(examples.keys());
  const labels = examples.map(({ label }) => Number(label));
  const positiveShare = mean([...labels, 0, 1]);
  const bias = rounded(Math.log(positiveShare / (1 - positiveShare)));
  const logOdds = new Float64Array(examples.length).fill(bias);
  const errors = new Float64Array(examples.length);
  const weights = new Float64Array(examples.length);
  const histogram = new Float64Array(2 * BINS);
  const splitCount = (1 << depth) - 1;
  const model: Trees = { depth, bias, features: [], thresholds: [], leaves: [] };

  function totals(rows: Int32Array): { error: number; weight: number } {
    let error = 0;
    let weight = 0;
    for (const row of rows) {
      error += errors[row]!;
      weight += weights[row]!;
    }
    return { error, weight };
  }

  function bestSplit(rows: Int32Array, columns: Column[]): { column: Column; bin: number } | null {
    const { error, weight } = totals(rows);
    let best = null;
    let bestGain = error ** 2 / (weight + l2);
    for (const column of columns) {
      const { bins } = column;
      histogram.fill(0);
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index]!;
        const at = 2 * bins[row]!;
        histogram[at]! += errors[row]!;
        histogram[at + 1]! += weights[row]!;
      }
      let leftError = 0;
      let leftWeight = 0;
      for (let bin = 0; bin < column.thresholds.length; bin++) {
        leftError += histogram[2 * bin]!;
        leftWeight += histogram[2 * bin + 1]!;
        if (Math.min(leftWeight, weight - leftWeight) < minLeafWeight) continue;
        const gain =
          leftError ** 2 / (leftWeight + l2) +
          (error - leftError) ** 2 / (weight - leftWeight + l2);
        if (gain > bestGain) {
          bestGain = gain;
          best = { column, bin };
        }
      }
    }
    return best;
  }

  /** The tree is fitted on `sample`; the scores of all the `rows` move. */
  function grow(
    tree: number,
    node: number,
    sample: Int32Array,
    rows: Int32Array,
    columns: Column[],
  ): void {
    if (node >= splitCount) {
      const { error, weight } = totals(sample);
      const value = Math.round((1e4 * learningRate * error) / (weight + l2)) / 1e4;
      model.leaves.push(value);
      for (const row of rows) logOdds[row]! += value;
      return;
    }
    const split = bestSplit(sample, columns);
    model.features[tree * splitCount + node] = split?.column.feature ?? 0;
    model.thresholds[tree * splitCount + node] = split?.column.thresholds[split.bin] ?? NO_SPLIT;
    for (const right of [false, true]) {
      const onSide = (row: number) =>
        (split !== null && split.column.bins[row]! > split.bin) === right;
      grow(tree, 2 * node + 1 + Number(right), sample.filter(onSide), rows.filter(onSide), columns);
    }
  }

  for (let tree = 0; tree < options.trees; tree++) {
    for (const row of allRows) {
      const probability = sigmoid(logOdds[row]!);
      errors[row] = labels[row]! - probability;
      weights[row] = probability * (1 - probability);
    }
    const sample = allRows.filter(() => random() < options.rowShare);
    grow(
      tree,
      0,
      sample,
      allRows,
      allColumns.filter(() => random() < options.columnShare),
    );
  }
  return model;
}
