import type { Annotations } from '../annotations/annotations';
import type { Verdict } from '../answers/equality';
import type { Exit, GradedAnswer } from '../exit/annotated-trace';
import { consistencyCurve, type ConsistencyPoint } from '../exit/consistency';
import { describeMethod } from '../exit/headline';
import type { ListedOutline } from '../exit/outline';
import type { ExitKind } from '../exit/policy';
import { tokensBefore } from '../exit/savings';
import { isRedundant } from '../exit/thresholds';

/** Names a trace within one reading of a source. Keys are not in file order; rows are. */
export type TraceKey = number;

const PART_STRIDE = 2 ** 32;

/** `part` counts the traces of one record. Both count from 0. */
export function traceKey(record: number, part: number): TraceKey {
  return part * PART_STRIDE + record;
}

export function splitKey(key: TraceKey): { record: number; part: number } {
  return { record: key % PART_STRIDE, part: Math.floor(key / PART_STRIDE) };
}

/** A trace in the table. */
export interface TraceRow extends Pick<
  ListedOutline,
  | 'id'
  | 'model'
  | 'question'
  | 'questionKey'
  | 'hasGold'
  | 'verdict'
  | 'status'
  | 'tokens'
  | 'fields'
> {
  key: TraceKey;
  /** Its file's path inside the folder that was opened. */
  file?: string;
  /** The detector, policy and thresholds behind the row, in words. */
  method: string;
  /** Null when not graded. Giving no answer, where there is a gold one, is not correct. */
  correct: boolean | null;
  steps: number;
  /** The steps that the user's labels, or else the detector, call redundant. */
  redundant: number;
  /** Mean redundancy in equal runs of steps, in hundredths. */
  strip: number[];
  exit: ExitKind;
  saved: Exit['saved'];
  /** The verdict on the answer that the exit would submit. */
  exitVerdict: Verdict | null;
  /** How often the probed answer changes or, without probes, the stated one. */
  answerChanges: number;
  /** A probed or stated answer was right, and the trace ended on a wrong one or on none. */
  lostAnswer: boolean;
  /** The tokens written by the time that the answer became the final one for good. */
  settled: { tokens: number; estimated: boolean; by: 'probed' | 'stated' } | null;
  labels: number;
  decision?: Annotations['decision'];
  note?: string;
  annotated: boolean;
}

/** A record that has been found but not yet scored. */
export interface PendingRow {
  key: TraceKey;
  pending: true;
}

export type Row = TraceRow | PendingRow;

export function isScored(row: Row): row is TraceRow {
  return !('pending' in row);
}

const STRIP_LENGTH = 24;

export function traceRow(trace: ListedOutline, key: TraceKey, file?: string): TraceRow {
  const { id, model, question, questionKey, hasGold, verdict, status, tokens, fields } = trace;
  const { steps, exit, annotations } = trace;
  const graded = new Map(trace.answers.map((answer) => [answer.text, answer]));
  const curve = consistencyCurve(trace, exit.thresholds).filter(({ run }) => run > 0);
  const answers = curve.map(({ reading }) => graded.get(reading.answer));
  const endedWrong =
    verdict === 'wrong' || (hasGold && trace.answer === null && verdict !== 'right');

  return {
    ...{ key, file, id, model, question, questionKey, hasGold, verdict, status, tokens, fields },
    method: describeMethod(trace, exit),
    correct: verdict === 'right' ? true : endedWrong ? false : null,
    steps: steps.length,
    redundant: steps.filter((step) => isRedundant(step, exit.thresholds)).length,
    strip: strip(steps.map(({ redundancy }) => Math.max(0, redundancy ?? 0))),
    exit: exit.kind,
    saved: exit.saved,
    exitVerdict: graded.get(exit.answer ?? '')?.verdict ?? null,
    answerChanges: answers.filter((answer, i) => i > 0 && differ(answers[i - 1], answer)).length,
    lostAnswer: endedWrong && answers.some((answer) => answer?.verdict === 'right'),
    settled: settled(trace, curve, answers),
    labels: steps.filter(({ label }) => label).length,
    decision: annotations?.decision,
    note: annotations?.note,
    annotated: annotations !== undefined,
  };
}

/** Two spellings of the right answer, or of the final one, are no change. */
function differ(a: GradedAnswer | undefined, b: GradedAnswer | undefined): boolean {
  return a !== b && !(a?.final && b?.final) && !(a?.verdict === 'right' && b?.verdict === 'right');
}

function settled(
  trace: ListedOutline,
  curve: ConsistencyPoint[],
  answers: (GradedAnswer | undefined)[],
): TraceRow['settled'] {
  const point = curve[answers.findLastIndex((answer) => !answer?.final) + 1];
  const place = point?.place ?? settledInText(trace, curve.at(-1)?.place.offset ?? 0);
  if (!place) return null;

  const probe = point?.reading.probe ?? null;
  const { count, estimated } = tokensBefore(trace, place, probe);
  const tokens = Math.min(Math.round(count), trace.tokens.total);
  return { tokens, estimated, by: probe === null ? 'stated' : 'probed' };
}

/** Probes may stop before the answer settles, and then only the text after `offset` can tell. */
function settledInText({ steps, answers, first_stated }: ListedOutline, offset: number) {
  const finals = new Set(answers.flatMap(({ text, final }) => (final ? [text] : [])));
  const lastOther = steps.findLastIndex(({ stated }) => stated !== null && !finals.has(stated));
  const index = steps.findIndex(
    ({ stated, end }, at) =>
      at > lastOther && end > offset && (stated !== null || at + 1 === first_stated?.step),
  );
  const end = steps[index]?.end;
  return end === undefined ? null : { step: index + 1, offset: end };
}

function strip(scores: number[]): number[] {
  const length = Math.min(STRIP_LENGTH, scores.length);
  const edge = (bar: number) => Math.floor((bar * scores.length) / length);
  return Array.from({ length }, (_, bar) => {
    const run = scores.slice(edge(bar), edge(bar + 1));
    return Math.round((100 * run.reduce((sum, score) => sum + score)) / run.length);
  });
}
