import type { Verdict } from '../answers/equality';
import { excerpt } from '../trace/code-points';
import type { Status } from '../trace/trace';
import type { AnnotatedTrace, Exit } from './annotated-trace';
import type { ExitKind } from './policy';
import { withThresholds } from './replay';
import { isFlagged, type Thresholds } from './thresholds';

/** A trace in a list. */
export interface TraceRow {
  /** From 0. */
  index: number;
  id: string;
  model: string | null;
  /** The start of the question or, without one, of the thinking. */
  question: string;
  verdict: Verdict;
  status: Status;
  steps: number;
  flagged: number;
  tokens: AnnotatedTrace['tokens'];
  /** Mean redundancy in equal runs of steps, from 0 to 1. */
  strip: number[];
  exit: ExitKind;
  saved: Exit['saved'];
}

const QUESTION_LENGTH = 200;
const STRIP_LENGTH = 24;

export function traceRow(
  trace: AnnotatedTrace,
  index: number,
  changes: Partial<Thresholds> = {},
): TraceRow {
  const { id, model, verdict, status, steps, tokens, exit } = withThresholds(trace, changes);
  return {
    index,
    id,
    model,
    question: excerpt(trace.question || trace.reasoning, QUESTION_LENGTH),
    verdict,
    status,
    steps: steps.length,
    flagged: steps.filter(({ redundancy }) => isFlagged(redundancy, exit.thresholds)).length,
    tokens,
    strip: strip(steps.map(({ redundancy }) => Math.max(0, redundancy ?? 0))),
    exit: exit.kind,
    saved: exit.saved,
  };
}

function strip(scores: number[]): number[] {
  const length = Math.min(STRIP_LENGTH, scores.length);
  const edge = (bar: number) => Math.floor((bar * scores.length) / length);
  return Array.from({ length }, (_, bar) => {
    const run = scores.slice(edge(bar), edge(bar + 1));
    return Math.round((100 * run.reduce((sum, score) => sum + score)) / run.length) / 100;
  });
}
