import type { Verdict } from '../answers/equality';
import type { AnnotatedTrace, Exit } from '../exit/annotated-trace';
import { consistencyCurve } from '../exit/consistency';
import type { Finding, Place, Reading } from '../exit/policy';
import { shownDecision, singleSignalExits, stepsBegunBefore } from '../exit/replay';
import type { Thresholds } from '../exit/thresholds';
import { phaseOf, phaseSpans, type PhaseSpan } from './phases';
import { positionOf, wholeAxis, type Span } from './step-axis';
import type { MarkerKind } from './symbols';
import { userCut, type UserCut } from './user-cut';

interface Placed {
  place: Place;
  /** The last step that begins before the place. */
  step: number;
  /** On the step axis. */
  x: number;
}

/** A probed or stated answer. */
export interface AnswerPoint extends Placed, Reading {
  verdict: Verdict;
  /** Equal answers in a row, up to this one. */
  run: number;
}

export interface Marker extends Placed {
  kind: MarkerKind;
  /** Null for the markers of a single signal, and for the user's cut. */
  finding: Finding | null;
}

/** All that the charts show of one trace under one set of thresholds. */
export interface Timeline {
  trace: AnnotatedTrace;
  thresholds: Thresholds;
  exit: Exit;
  /** The marker of `exit`. */
  stop: Marker | null;
  /** Stands beside `stop`, which it does not change. */
  userCut: (Marker & UserCut) | null;
  /** In the order of the text. */
  markers: Marker[];
  phases: PhaseSpan[];
  /** The steps' own kinds, which a repetition does not replace. */
  kinds: PhaseSpan[];
  answers: AnswerPoint[];
  answerSource: 'probed' | 'stated';
  /** The answers that have a confidence. */
  measured: (AnswerPoint & { confidence: number })[];
  /** The text after the last of those. */
  unprobed: Span | null;
}

export const EXIT_MARKERS = {
  verified: 'verified',
  loop: 'loop',
  candidate: 'candidate-exit',
} as const;

export function buildTimeline(trace: AnnotatedTrace, thresholds: Thresholds): Timeline {
  const { exit, findings } = shownDecision(trace, thresholds);
  const at = (place: Place): Placed => {
    const step = stepsBegunBefore(trace, place);
    return { place, step, x: positionOf(trace.steps, { step, offset: place.offset }) };
  };

  const stopping = findings.find((finding) => finding.exit !== null);
  const markers = findings.map((finding): Marker => {
    const passedBy = finding.cause === 'loop' ? 'loop-bound' : 'candidate';
    const kind = finding === stopping && finding.exit ? EXIT_MARKERS[finding.exit] : passedBy;
    return { kind, finding, ...at(finding.place) };
  });
  const alone = singleSignalExits(trace, thresholds);
  for (const kind of ['confidence', 'consistency'] as const) {
    const place = alone[kind];
    if (place) markers.push({ kind, finding: null, ...at(place) });
  }
  const cut = userCut(trace);
  const cutMarker = cut && { ...cut, ...at(cut.place), kind: 'user-cut' as const, finding: null };
  if (cutMarker) markers.push(cutMarker);
  markers.sort((a, b) => a.x - b.x);

  const verdicts = new Map(trace.answers.map(({ text, verdict }) => [text, verdict]));
  const answers = consistencyCurve(trace, thresholds).map(
    ({ place, reading, run }): AnswerPoint => ({
      ...reading,
      ...at(place),
      run,
      verdict: verdicts.get(reading.answer) ?? 'unknown',
    }),
  );
  const measured = answers.filter(
    (point): point is Timeline['measured'][number] => point.confidence !== null,
  );
  const { to } = wholeAxis(trace.steps.length);
  const lastProbe = measured.at(-1);

  return {
    trace,
    thresholds,
    exit,
    stop: markers.find((marker) => marker.finding === stopping) ?? null,
    userCut: cutMarker,
    markers,
    phases: phaseSpans(trace.steps.map((step) => phaseOf(step, thresholds))),
    kinds: phaseSpans(trace.steps.map(({ kind }) => kind)),
    answers,
    answerSource: answers.some((point) => point.probe !== null) ? 'probed' : 'stated',
    measured,
    unprobed: lastProbe && lastProbe.x < to ? { from: lastProbe.x, to } : null,
  };
}
