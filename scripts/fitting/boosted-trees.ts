import { sigmoid } from '../../src/detect/builtin/linear';
import { compileTrees, type Trees } from '../../src/detect/builtin/trees';
import { mean } from './metrics';
import { seededRandom, shuffled } from './random';

export interface Example {
  row: Float64Array;
  label: boolean;
}

export interface TreeOptions {
  trees: number;
  depth: number;
  learningRate: number;
  l2: number;
  /** The share of the rows that each tree sees, and of the columns that each test may choose. */
  rowShare: number;
  columnShare: number;
}

const BINS = 32;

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

/** The rows that one tree is fitted on, with the loss's first and second derivative at each. */
interface Sample {
  rows: Int32Array;
  errors: Float64Array;
  weights: Float64Array;
}

/** For each leaf and bin, the sums of the errors and of the weights. */
function fillHistogram(
  histogram: Float64Array,
  { rows, errors, weights }: Sample,
  leafOf: Int32Array,
  bins: Uint8Array,
): void {
  histogram.fill(0);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const at = 2 * (leafOf[row]! * BINS + bins[row]!);
    histogram[at]! += errors[index]!;
    histogram[at + 1]! += weights[index]!;
  }
}

/** For each threshold, how far the loss can fall when it splits every leaf. */
function splitGains(histogram: Float64Array, l2: number): Float64Array {
  const gains = new Float64Array(BINS);
  for (let start = 0; start < histogram.length; start += 2 * BINS) {
    const last = start + 2 * (BINS - 1);
    for (let at = start + 2; at < last + 2; at++) histogram[at]! += histogram[at - 2]!;
    for (let bin = 0, at = start; at < last; bin++, at += 2) {
      const left = histogram[at]!;
      const right = histogram[last]! - left;
      const leftWeight = histogram[at + 1]!;
      const rightWeight = histogram[last + 1]! - leftWeight;
      gains[bin]! += (left * left) / (leftWeight + l2) + (right * right) / (rightWeight + l2);
    }
  }
  return gains;
}

function bestTest(
  sample: Sample,
  leafOf: Int32Array,
  level: number,
  columns: Column[],
  l2: number,
) {
  const histogram = new Float64Array((2 * BINS) << level);
  let best = { column: columns[0]!, bin: 0, gain: -1 };
  for (const column of columns) {
    fillHistogram(histogram, sample, leafOf, column.bins);
    const gains = splitGains(histogram, l2);
    for (let bin = 0; bin < column.thresholds.length; bin++) {
      if (gains[bin]! > best.gain) best = { column, bin, gain: gains[bin]! };
    }
  }
  return best;
}

function leafValues(
  { rows, errors, weights }: Sample,
  leafOf: Int32Array,
  { depth, learningRate, l2 }: TreeOptions,
): number[] {
  const leaves = Array.from({ length: 1 << depth }, () => ({ error: 0, weight: l2 }));
  rows.forEach((row, index) => {
    const leaf = leaves[leafOf[row]!]!;
    leaf.error += errors[index]!;
    leaf.weight += weights[index]!;
  });
  return leaves.map(({ error, weight }) => Math.round((1e4 * learningRate * error) / weight) / 1e4);
}

/** Gradient boosting with the logistic loss. The same input always gives the same trees. */
export function fitTrees(examples: Example[], options: TreeOptions): Trees {
  const { depth, l2, rowShare, columnShare } = options;
  const labels = examples.map(({ label }) => Number(label));
  const positiveShare = mean(labels);
  if (!(positiveShare > 0 && positiveShare < 1))
    throw new Error('Fitting needs examples of both labels.');
  const columns = Array.from(examples[0]!.row, (_, feature) => binColumn(examples, feature)).filter(
    ({ thresholds }) => thresholds.length > 0,
  );
  const random = seededRandom(1);
  const allRows = Int32Array.from(examples.keys());
  const bias = rounded(Math.log(positiveShare / (1 - positiveShare)));
  const logOdds = new Float64Array(examples.length).fill(bias);
  const model: Trees = { depth, bias, features: [], thresholds: [], leaves: [] };

  for (let tree = 0; tree < options.trees; tree++) {
    const rows = allRows.filter(() => random() < rowShare);
    const probabilities = new Float64Array(rows).map((row) => sigmoid(logOdds[row]!));
    const sample = {
      rows,
      errors: probabilities.map((probability, index) => labels[rows[index]!]! - probability),
      weights: probabilities.map((probability) => probability * (1 - probability)),
    };
    const leafOf = new Int32Array(examples.length);
    for (let level = 0; level < depth; level++) {
      const offered = shuffled(columns, random).slice(0, Math.ceil(columnShare * columns.length));
      const { column, bin } = bestTest(sample, leafOf, level, offered, l2);
      model.features.push(column.feature);
      model.thresholds.push(column.thresholds[bin]!);
      for (let row = 0; row < leafOf.length; row++) {
        leafOf[row] = 2 * leafOf[row]! + Number(column.bins[row]! > bin);
      }
    }
    const values = leafValues(sample, leafOf, options);
    model.leaves.push(...values);
    for (let row = 0; row < leafOf.length; row++) logOdds[row]! += values[leafOf[row]!]!;
  }
  return model;
}

/** The trees, shifted by one Newton step so that on these examples they are right on average. */
export function withBiasFittedTo(examples: Example[], trees: Trees): Trees {
  const logOdds = compileTrees(trees);
  const probabilities = examples.map(({ row }) => sigmoid(logOdds(row)));
  const error = mean(examples.map(({ label }, index) => Number(label) - probabilities[index]!));
  const weight = mean(probabilities.map((probability) => probability * (1 - probability)));
  return { ...trees, bias: rounded(trees.bias + error / weight) };
}
