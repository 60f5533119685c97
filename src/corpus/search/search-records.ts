import type { Reading } from '../../formats/options';
import type { Problem } from '../../formats/problem';
import { readRecord } from '../../formats/read-record';
import type { TextMatch } from '../../table/row-source';
import type { textMatcher } from '../../table/text-search';
import { locateSteps, segment } from '../../trace/segmenter';
import type { Trace } from '../../trace/trace';
import type { NumberedRecord } from '../record-index';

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
  const steps = givenSteps ? (locateSteps(reasoning, givenSteps) ?? []) : segment(reasoning);
  return steps.findIndex(({ end }) => start < end) + 1 || steps.length || null;
}
