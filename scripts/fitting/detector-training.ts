import { trackAnswers } from '../../src/answers/stated-answer';
import { TraceReader } from '../../src/detect/builtin/reader';
import { WORDING_UNIT, wordingWeights, type Weights } from '../../src/detect/builtin/model';
import { tokenize } from '../../src/detect/builtin/tokens';
import { bucketValue, WORDING_BUCKETS, wordingBuckets } from '../../src/detect/builtin/wording';
import { fitTrees, rounded, type Example, type TreeOptions } from './boosted-trees';
import { foldsByQuestion } from './folds';
import type { LabelledTrace } from './labelled-traces';
import { fitLogistic, type SparseExample } from './logistic';
import { seededRandom } from './random';
import { syntheticTraces, type SyntheticTrace } from './synthetic-traces';
import { fitRanker, type Choice } from './ranker';

const TREES: TreeOptions = {
  trees: 160,
  depth: 5,
  learningRate: 0.08,
  l2: 20,
  rowShare: 0.7,
  columnShare: 0.1,
};
const WORDING_L2 = 0.3;
const RANKER_L2 = 0.1;
const CHECK_WEIGHT = 0.3;
const INNER_FOLDS = 3;

function wordingExamples({ steps, labels }: LabelledTrace): SparseExample[] {
  return steps.map((text, index) => {
    const columns = wordingBuckets(tokenize(text)).slice();
    const values = new Float32Array(columns.length).fill(bucketValue(columns));
    return { columns, values, label: labels[index] !== 'new' };
  });
}

export function fitWording(traces: LabelledTrace[]): number[] {
  const { weights } = fitLogistic(traces.flatMap(wordingExamples), WORDING_BUCKETS, WORDING_L2);
  return Array.from(weights, (weight) => Math.round(weight / WORDING_UNIT));
}

export function treeExamples(traces: LabelledTrace[]): Example[] {
  const random = seededRandom(1);
  // The trees learn from wording scores of unseen questions, as those are what they will get.
  return foldsByQuestion(traces, INNER_FOLDS, 0).flatMap(({ training, heldOut }) => {
    const wording = wordingWeights(fitWording(training));
    const real = heldOut.map(({ question, steps, labels }): SyntheticTrace => ({
      question,
      steps: steps.map((text, index) => ({ text, redundant: labels[index] !== 'new' })),
    }));
    return [...real, ...syntheticTraces(heldOut, random)].flatMap(({ question, steps }) => {
      const statedIn = trackAnswers(question);
      const reader = new TraceReader(question, wording);
      return steps.flatMap(({ text, redundant }) => {
        const row = reader.read({ text, stated: statedIn(text) });
        return redundant === undefined ? [] : [{ row: row.slice(), label: redundant }];
      });
    });
  });
}

export function choices(
  { question, steps, labels, repeats }: LabelledTrace,
  wording: Float32Array,
): Choice[] {
  const statedIn = trackAnswers(question);
  const reader = new TraceReader(question, wording);
  return steps.flatMap((text, index) => {
    reader.read({ text, stated: statedIn(text) });
    const choice: Choice = {
      options: [],
      chosen: -1,
      weight: labels[index] === 'repeat' ? 1 : CHECK_WEIGHT,
    };
    reader.matches.forEach((earlier, row) => {
      if (earlier === repeats[index]) choice.chosen = choice.options.length;
      choice.options.push(row.slice());
    });
    return choice.chosen < 0 ? [] : [choice];
  });
}

export function fitDetector(traces: LabelledTrace[]): Weights {
  const trees = fitTrees(treeExamples(traces), TREES);
  const wording = fitWording(traces);
  const weights = wordingWeights(wording);
  const ranker = fitRanker(
    traces.flatMap((trace) => choices(trace, weights)),
    RANKER_L2,
  );
  return { wording, trees, ranker: Array.from(ranker, rounded) };
}
