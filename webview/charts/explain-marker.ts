import { formatConfidence, plainAnswer } from '../../src/charts/figures';
import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import type { Marker, Timeline } from '../../src/charts/timeline';
import { describeUserCut } from '../../src/charts/user-cut';
import type { Condition } from '../../src/exit/policy';
import { thresholdsSchema } from '../../src/exit/thresholds';

export interface Explanation {
  title: string;
  /** The answer that was read here. */
  reading: string | null;
  conditions: { passed: boolean; text: string }[];
  /** Why a condition's figure may differ from what the charts show. */
  remarks: string[];
  conclusion: string;
}

/** What a condition's value is, where the threshold's own title would not say. */
const MEASURES: Partial<Record<Condition['threshold'], string>> = {
  window: 'Equal answers',
  confidence: 'First confidence',
  min_step: 'Steps counted',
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

function describeReading({ finding, step }: Marker, { trace }: Timeline): string | null {
  const reading = finding?.reading;
  if (!reading) return null;
  const answer = plainAnswer(reading.answer, 40);
  if (reading.probe === null) {
    const from = 1 + trace.steps.slice(0, step).findLastIndex(({ stated }) => stated !== null);
    if (reading.answer === '') return `The answer was withdrawn in step ${from}`;
    return `Stated answer ${answer}${from < step ? `, carried forward from step ${from}` : ''}`;
  }
  const { confidence } = reading;
  const measured = confidence === null ? '' : `, confidence ${formatConfidence(confidence)}`;
  return `Probed answer ${answer}${measured}`;
}

function remarksOn({ finding, step }: Marker): string[] {
  const tested = (name: Condition['threshold']) =>
    finding?.conditions.find(({ threshold }) => threshold === name);
  const remarks: string[] = [];
  if ((tested('min_step')?.value ?? step) < step) {
    remarks.push(
      `Step ${step} is not counted yet: only the text after this point shows that it had begun.`,
    );
  }
  if (finding?.reading?.probe === null && (tested('window')?.value ?? 0) > 1) {
    remarks.push(
      'Without probes, every candidate takes the latest stated answer, so one statement can ' +
        'count several times here. The consistency curve counts each statement once.',
    );
  }
  return remarks;
}

function conclude({ kind, finding, x }: Marker, { thresholds, markers }: Timeline): string {
  switch (kind) {
    case 'user-cut':
      return 'Where you would stop the thinking. No policy has tested it.';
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
  const title = `${label.charAt(0).toUpperCase()}${label.slice(1)} ${isInside ? 'in' : 'after'} step ${marker.step}`;
  const { trace, userCut } = timeline;
  return {
    title: marker === userCut ? describeUserCut(trace, userCut) : title,
    reading: describeReading(marker, timeline),
    conditions: (finding?.conditions ?? []).map((condition) => ({
      passed: condition.passed,
      text: describeCondition(condition),
    })),
    remarks: remarksOn(marker),
    conclusion: conclude(marker, timeline),
  };
}
