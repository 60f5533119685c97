import { trackAnswers } from '../../src/answers/stated-answer';
import { MATCH_FEATURES } from '../../src/detect/builtin/matches';
import { TraceReader } from '../../src/detect/builtin/reader';
import { WORDING_UNIT, type Weights } from '../../src/detect/builtin/model';
import { tokenize } from '../../src/detect/builtin/tokens';
import { bucketValue, WORDING_BUCKETS, wordingBuckets } from '../../src/detect/builtin/wording';
import type { DescentOptions } from './adagrad';
import {
  fitTrees,
  rounded,
  withBiasFittedTo,
  type Example,
  type TreeOptions,
} from './boosted-trees';
import { foldsByQuestion } from './folds';
import type { LabelledTrace } from './labelled-traces';
import { fitLogistic, type SparseExample } from './logistic';
import { mean } from './metrics';
import { seededRandom } from './random';
import { syntheticCorrections } from './synthetic-corrections';
import { syntheticTraces, type TrainingTrace } from './synthetic-traces';
import { fitRanker, type Choice } from './ranker';

const TREES: TreeOptions = {
  trees: 200,
  depth: 5,
  learningRate: 0.07,
  l2: 20,
  rowShare: 0.5,
  columnShare: 0.06,
};
const WORDING: DescentOptions = { rate: 0.17, passes: 2 };
const RANKER: DescentOptions = { rate: 0.5, passes: 10 };
/** The source of a check is harder to name than that of a repeat, and teaches less. */
const CHECK_IMPORTANCE = 0.3;
const INNER_FOLDS = 5;

function wordingExamples({ steps, labels }: LabelledTrace): SparseExample[] {
  return steps.map((text, index) => {
    const columns = wordingBuckets(tokenize(text)).slice();
    const values = new Float32Array(columns.length).fill(bucketValue(columns));
    return { columns, values, label: labels[index] !== 'new' };
  });
}

function fitWording(traces: LabelledTrace[]): Float32Array {
  const { weights } = fitLogistic(traces.flatMap(wordingExamples), WORDING_BUCKETS, WORDING);
  return Float32Array.from(weights);
}

function asTrainingTrace({ question, steps, labels }: LabelledTrace): TrainingTrace {
  return {
    question,
    steps: steps.map((text, index) => ({ text, redundant: labels[index] !== 'new' })),
  };
}

function treeExamples({ question, steps }: TrainingTrace, wording: Float32Array): Example[] {
  const statedIn = trackAnswers(question);
  const reader = new TraceReader(question, wording);
  return steps.flatMap(({ text, redundant }) => {
    const row = reader.read({ text, stated: statedIn(text) });
    return redundant === undefined ? [] : [{ row: row.slice(), label: redundant }];
  });
}

function choices(
  { question, steps, labels, repeats }: LabelledTrace,
  wording: Float32Array,
): Choice[] {
  const statedIn = trackAnswers(question);
  const reader = new TraceReader(question, wording);
  return steps.flatMap((text, index) => {
    reader.read({ text, stated: statedIn(text) });
    const choice: Choice = {
      candidates: [],
      chosen: -1,
      importance: labels[index] === 'repeat' ? 1 : CHECK_IMPORTANCE,
    };
    reader.matches.forEach((earlier, row) => {
      if (earlier === repeats[index]) choice.chosen = choice.candidates.length;
      choice.candidates.push(row.slice());
    });
    return choice.chosen < 0 ? [] : [choice];
  });
}

export function fitDetector(traces: LabelledTrace[]): Weights {
  // The trees learn from wording scores of unseen questions, as those are what they will get.
  const folds = foldsByQuestion(traces, INNER_FOLDS, 0).map(({ training, heldOut }) => ({
    heldOut,
    wording: fitWording(training),
  }));
  const random = seededRandom(1);
  const examplesOf = (make: (heldOut: LabelledTrace[]) => TrainingTrace[]) =>
    folds.flatMap(({ heldOut, wording }) =>
      make(heldOut).flatMap((trace) => treeExamples(trace, wording)),
    );
  const real = examplesOf((heldOut) => heldOut.map(asTrainingTrace));
  const synthetic = examplesOf((heldOut) => [
    ...syntheticTraces(heldOut, random),
    ...syntheticCorrections(heldOut, random),
  ]);
  const allChoices = folds.flatMap(({ heldOut, wording }) =>
    heldOut.flatMap((trace) => choices(trace, wording)),
  );
  return {
    wording: Array.from({ length: WORDING_BUCKETS }, (_, bucket) =>
      Math.round(mean(folds.map(({ wording }) => wording[bucket]!)) / WORDING_UNIT),
    ),
    // The synthetic steps are more often new than real ones, which would lower every score.
    trees: withBiasFittedTo(real, fitTrees([...real, ...synthetic], TREES)),
    ranker: Array.from(fitRanker(allChoices, MATCH_FEATURES, RANKER), rounded),
  };
}
