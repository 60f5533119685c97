import type { Reading } from '../../formats/options';
import type { Problem } from '../../formats/problem';
import { readRecord } from '../../formats/read-record';
import type { TextMatch } from '../../table/row-source';
import type { textMatcher } from '../../table/text-search';
import { locateSteps, mergeShortLastStep, Segmenter, type CutStep } from '../../trace/segmenter';
import type { Step, Trace } from '../../trace/trace';
import type { NumberedRecord } from '../record-index';

/** About two steps. */
const LOOK_AHEAD = 600;

export interface Hit {
  /** The record's number in its file, from 1, and the trace's in its record, from 0. */
  number: number;
  part: number;
  id: string;
  line: number;
  match: TextMatch;
  /** The step, from 1, that a match in the reasoning starts in or next before. */
  step: number | null;
}

export type Finding = Hit | { problem: Problem };

export function searchRecord(
  record: NumberedRecord,
  matchOf: ReturnType<typeof textMatcher>,
  reading: Reading,
): Finding[] {
  const { number, line } = record;
  return readRecord(record, number, reading).flatMap((entry, part): Finding[] => {
    if ('problem' in entry) return [entry];
    const { trace } = entry;
    const match = matchOf(trace);
    return match ? [{ number, part, id: trace.id, line, match, step: stepOf(trace, match) }] : [];
  });
}

function stepOf({ reasoning, givenSteps }: Trace, { field, start }: TextMatch): number | null {
  if (field !== 'reasoning') return null;
  const steps = givenSteps
    ? (locateSteps(reasoning, givenSteps) ?? [])
    : stepsPast(reasoning, start);
  return steps.findIndex(({ end }) => start < end) + 1 || steps.length || null;
}

/** The steps as they are shown, at least as far as the one that ends after `offset`. */
function stepsPast(reasoning: string, offset: number): Step[] {
  const segmenter = new Segmenter();
  const steps: CutStep[] = [];
  for (let from = 0, to; from < reasoning.length; from = to) {
    to = reasoning.indexOf('\n', Math.max(offset, from) + LOOK_AHEAD) + 1 || reasoning.length;
    for (const step of segmenter.push(reasoning.slice(from, to))) steps.push(step);
    if (offset < (steps.at(-1)?.end ?? 0)) return steps;
  }
  return mergeShortLastStep(steps.concat(segmenter.finish()));
}
