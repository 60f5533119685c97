/**
 * Boosted trees, each a complete binary tree laid out level by level: the children of node `n`
 * are `2n + 1` (at most the threshold) and `2n + 2` (above it).
 */
export interface Trees {
  depth: number;
  bias: number;
  features: number[];
  thresholds: number[];
  leaves: number[];
}

/** A function from a row of features to the trees' log-odds. */
export function compileTrees(trees: Trees): (row: Float64Array) => number {
  const { depth, bias } = trees;
  const features = Int32Array.from(trees.features);
  const thresholds = Float64Array.from(trees.thresholds);
  const leaves = Float64Array.from(trees.leaves);
  const splits = (1 << depth) - 1;
  return (row) => {
    let sum = bias;
    for (let root = 0, leaf = 0; root < features.length; root += splits, leaf += splits + 1) {
      let node = 0;
      while (node < splits) {
        node = 2 * node + 1 + Number(row[features[root + node]!]! > thresholds[root + node]!);
      }
      sum += leaves[leaf + node - splits]!;
    }
    return sum;
  };
}
