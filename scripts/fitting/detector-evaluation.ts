import { trackAnswers } from '../../src/answers/stated-answer';
import { loadModel, type Weights } from '../../src/detect/builtin/model';
import { fitDetector } from './detector-training';
import { foldsByQuestion } from './folds';
import type { LabelledTrace } from './labelled-traces';
import { auc, brierScore, calibrationError, mean, type Prediction } from './metrics';

export interface ScoredStep extends Prediction {
  trace: LabelledTrace;
  kind: LabelledTrace['labels'][number];
  foundSource: boolean;
  /** Whether an earlier step stated an answer. */
  isAfterAnswer: boolean;
}

/** Scores the steps with the code that ships. */
function scoreTraces(weights: Weights, traces: LabelledTrace[]): ScoredStep[] {
  const start = loadModel(weights);
  return traces.flatMap((trace) => {
    const stated = trace.steps.map(trackAnswers(trace.question));
    const answered = stated.findIndex(Boolean);
    const score = start(trace.question);
    return trace.steps.map((text, index) => {
      const { redundancy, repeats } = score({ text, stated: stated[index]! });
      const kind = trace.labels[index]!;
      const foundSource = repeats !== null && repeats === trace.repeats[index];
      const isAfterAnswer = answered >= 0 && index > answered;
      return {
        trace,
        kind,
        foundSource,
        isAfterAnswer,
        probability: redundancy!,
        label: kind !== 'new',
      };
    });
  });
}

/** Every step, scored by a detector that was fitted without its question. */
export function crossValidate(traces: LabelledTrace[], seed: number): ScoredStep[] {
  return foldsByQuestion(traces, 5, seed).flatMap(({ training, heldOut }) =>
    scoreTraces(fitDetector(training), heldOut),
  );
}

export function summarize(steps: ScoredStep[]) {
  const flagged = steps.filter(({ probability }) => probability >= 0.5);
  const redundant = steps.filter(({ label }) => label);
  const flaggedRightly = flagged.filter(({ label }) => label).length;
  const sourceFound = (label: ScoredStep['kind']) =>
    mean(steps.filter(({ kind }) => kind === label).map(({ foundSource }) => Number(foundSource)));
  const flaggedAfterAnswer = (isRedundant: boolean) =>
    mean(
      steps
        .filter(({ isAfterAnswer, label }) => isAfterAnswer && label === isRedundant)
        .map(({ probability }) => Number(probability >= 0.5)),
    );
  return {
    steps: steps.length,
    auc: auc(steps),
    ece: calibrationError(steps),
    brier: brierScore(steps),
    precision: flaggedRightly / flagged.length,
    recall: flaggedRightly / redundant.length,
    lateRedundant: flaggedAfterAnswer(true),
    lateNew: flaggedAfterAnswer(false),
    repeatSource: sourceFound('repeat'),
    checkSource: sourceFound('check'),
  };
}
