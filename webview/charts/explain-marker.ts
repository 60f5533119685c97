import { formatConfidence, plainAnswer } from '../../src/charts/figures';
import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import type { Marker, Timeline } from '../../src/charts/timeline';
import type { Condition, Finding } from '../../src/exit/policy';
import { thresholdsSchema } from '../../src/exit/thresholds';

export interface Explanation {
  title: string;
  /** The answer that was read here. */
  reading: string | null;
  conditions: { passed: boolean; text: string }[];
  conclusion: string;
}

/** What a condition's value is, where the threshold's own title would not say. */
const MEASURES: Partial<Record<Condition['threshold'], string>> = {
  window: 'Equal answers',
  confidence: 'First confidence',
  min_step: 'Steps so far',
  loop_run: 'Flagged steps in a row',
  loop_min_confidence: 'Best confidence',
};

/** Enough digits to tell `value` from what it was tested against. */
function figure(value: number, margin: number): string {
  const digits = margin > 0 ? Math.max(3, Math.ceil(-Math.log10(margin)) + 1) : 3;
  return String(Number(value.toFixed(Math.min(digits, 8))));
}

function describeCondition({ threshold, value, required, bound, passed }: Condition): string {
  const measure = MEASURES[threshold] ?? thresholdsSchema.shape[threshold].meta()?.title;
  const margin = Math.abs(value - required);
  const isFloor = bound === 'at least';
  const shown = threshold.endsWith('confidence') ? formatConfidence(value) : figure(value, margin);
  const test = `${measure} ${shown}, needs ${isFloor ? '≥' : '≤'} ${required}`;
  if (passed) return test;
  return `${test} (${figure(margin, margin)} ${isFloor ? 'short' : 'over'})`;
}

function describeReading({ reading }: Finding): string | null {
  if (!reading) return null;
  const answer = plainAnswer(reading.answer, 40);
  if (reading.probe === null) return `Stated answer ${answer}`;
  const { confidence } = reading;
  const measured = confidence === null ? '' : `, confidence ${formatConfidence(confidence)}`;
  return `Probed answer ${answer}${measured}`;
}

function conclude({ kind, finding, x }: Marker, { thresholds, markers }: Timeline): string {
  switch (kind) {
    case 'verified':
      return 'Every condition passed: the model could have stopped here.';
    case 'loop':
      return 'The steps after this one loop, so the loop breaker stops the model here.';
    case 'candidate-exit':
      return 'The answer holds, but only probes with log-probabilities can verify an exit.';
    case 'confidence':
      return `Stopping at the first confidence of ${thresholds.confidence} or more would stop here.`;
    case 'consistency':
      return 'Stopping as soon as enough answers in a row agree would stop here.';
    case 'candidate':
    case 'loop-bound':
      if (finding?.exit) return 'This passes too, but the model would already have stopped.';
      if (finding?.conditions.length) return 'Not an exit: the model goes on.';
      return markers.some((other) => other.finding?.cause === 'loop' && other.x < x)
        ? 'Not tested: it lies past the loop bound.'
        : 'Not tested: no answer had been stated or probed here.';
  }
}

export function explainMarker(marker: Marker, timeline: Timeline): Explanation {
  const { kind, place, finding } = marker;
  const { label } = MARKER_SYMBOLS[kind];
  const isInside = place.offset < (timeline.trace.steps[marker.step - 1]?.end ?? 0);
  return {
    title: `${label.charAt(0).toUpperCase()}${label.slice(1)} ${isInside ? 'in' : 'after'} step ${marker.step}`,
    reading: finding && describeReading(finding),
    conditions: (finding?.conditions ?? []).map((condition) => ({
      passed: condition.passed,
      text: describeCondition(condition),
    })),
    conclusion: conclude(marker, timeline),
  };
}
