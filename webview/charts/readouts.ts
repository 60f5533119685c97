import { formatConfidence, plainAnswer } from '../../src/charts/figures';
import type { Scene } from '../../src/charts/painters';
import type { Panel } from '../../src/charts/panels';
import { phaseLabel } from '../../src/charts/phases';

/** Each chart's values at a step, in the order of its keys. A probe's holds until the next. */
export function readouts(
  { timeline, similarity }: Scene,
  step: number,
): Record<Panel['id'], (string | undefined)[]> {
  const shown = timeline.trace.steps[step - 1];
  const isRead = (point: { step: number }) => point.step <= step;
  const isCovered = (timeline.unprobed?.from ?? Infinity) >= step - 0.5;
  const probe = isCovered ? timeline.measured.findLast(isRead) : undefined;
  const answer = isCovered ? timeline.answers.findLast(isRead) : undefined;
  return {
    band: [shown && phaseLabel(shown, timeline.thresholds)],
    redundancy: [shown?.redundancy?.toFixed(2), similarity[step - 1]?.toFixed(2)],
    confidence: [probe && formatConfidence(probe.confidence)],
    consistency: [answer && `${answer.run}× ${plainAnswer(answer.answer, 10)}`],
  };
}
