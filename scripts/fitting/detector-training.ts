import { trackAnswers } from '../../src/answers/stated-answer';
import { TraceFeatures } from '../../src/detect/builtin/features';
import { History } from '../../src/detect/builtin/history';
import { MATCH_FEATURE_NAMES, Matches } from '../../src/detect/builtin/matches';
import { WORDING_UNIT, wordingWeights, type Weights } from '../../src/detect/builtin/model';
import { tokenize } from '../../src/detect/builtin/tokens';
import {
  bucketValue,
  WORDING_BUCKETS,
  wordingBuckets,
  wordingScore,
} from '../../src/detect/builtin/wording';
import { fitTrees, rounded, type Example, type TreeOptions } from './boosted-trees';
import { foldsByQuestion } from './folds';
import type { LabelledTrace } from './labelled-traces';
import { fitLogistic, type SparseExample } from './logistic';
import { fitRanker, type Choice } from './ranker';

const TREES: TreeOptions = {
  trees: 250,
  depth: 4,
  learningRate: 0.04,
  l2: 20,
  minLeafWeight: 5,
  rowShare: 0.7,
  columnShare: 0.2,
};
const WORDING_L2 = 0.3;
const RANKER_L2 = 0.1;
const INNER_FOLDS = 4;

interface DescribedTrace {
  question: string;
  steps: { features: Float64Array; wording: SparseExample; match: Choice }[];
}

function describe({ question, steps, labels, repeats }: LabelledTrace): DescribedTrace {
  const statedIn = trackAnswers(question);
  const features = new TraceFeatures(question);
  const matches = new Matches(features.memory);
  return {
    question,
    steps: steps.map((text, index) => {
      const stated = statedIn(text);
      const tokens = tokenize(text);
      features.read(tokens, stated);
      const columns = wordingBuckets(tokens).slice();
      const values = new Float32Array(columns.length).fill(bucketValue(columns));
      const match: Choice = { options: [], chosen: -1 };
      matches.visit((earlier, row) => {
        if (earlier === repeats[index]) match.chosen = match.options.length;
        match.options.push(row.slice());
      });
      const wording = { columns, values, label: labels[index] !== 'new' };
      return { features: features.row.slice(), wording, match };
    }),
  };
}

function fitWording(traces: DescribedTrace[]): number[] {
  const examples = traces.flatMap(({ steps }) => steps.map(({ wording }) => wording));
  const { weights } = fitLogistic(examples, WORDING_BUCKETS, WORDING_L2);
  return Array.from(weights, (weight) => Math.round(weight / WORDING_UNIT));
}

function treeExamples({ steps }: DescribedTrace, weights: Float32Array): Example[] {
  const history = new History();
  return steps.map(({ features, wording }) => ({
    row: history.advance(features, wordingScore(wording.columns, weights)).slice(),
    label: wording.label,
  }));
}

export function fitDetector(labelled: LabelledTrace[]): Weights {
  const traces = labelled.map(describe);
  // The trees learn from wording scores of unseen questions, as those are what they will get.
  const examples = foldsByQuestion(traces, INNER_FOLDS, 0).flatMap(({ training, heldOut }) => {
    const weights = wordingWeights(fitWording(training));
    return heldOut.flatMap((trace) => treeExamples(trace, weights));
  });
  const choices = traces
    .flatMap(({ steps }) => steps.map(({ match }) => match))
    .filter(({ chosen }) => chosen >= 0);
  return {
    wording: fitWording(traces),
    trees: fitTrees(examples, TREES),
    ranker: Array.from(fitRanker(choices, MATCH_FEATURE_NAMES.length, RANKER_L2), rounded),
  };
}
