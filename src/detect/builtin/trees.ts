/**
 * Boosted oblivious trees: every node on one level of a tree makes the same test, so a tree is
 * `depth` tests whose outcomes, read as a binary number, index its leaves.
 */
export interface Trees {
  depth: number;
  bias: number;
  /** A test gives 1 when the feature is above the threshold. */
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
  // Comparing by the sign bit of a difference avoids a branch that no processor could predict.
  const margins = new Float32Array(features.length);
  const marginBits = new Int32Array(margins.buffer);
  return (row) => {
    for (let test = 0; test < margins.length; test++) {
      margins[test] = thresholds[test]! - row[features[test]!]!;
    }
    let sum = bias;
    for (let tree = 0, test = 0; test < marginBits.length; tree++) {
      let leaf = tree;
      for (const end = test + depth; test < end; test++) {
        leaf = (leaf << 1) | (marginBits[test]! >>> 31);
      }
      sum += leaves[leaf]!;
    }
    return sum;
  };
}
