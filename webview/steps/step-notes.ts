import type { AnswerPoint, Marker, Timeline } from '../../src/charts/timeline';
import type { AnnotatedTrace, Exit } from '../../src/exit/annotated-trace';
import { indexAfterCodePoints } from '../../src/trace/code-points';

/** A probe, a marker, or a probe with the marker that the policy set on it. */
export interface StepNote {
  probe?: AnswerPoint;
  marker?: Marker;
}

/** By step number. */
export function stepNotes({ answers, markers }: Timeline): Map<number, StepNote[]> {
  const notes = new Map<number, StepNote[]>();
  const notesAt = (step: number) => {
    const known = notes.get(step) ?? [];
    notes.set(step, known);
    return known;
  };
  for (const probe of answers) if (probe.probe !== null) notesAt(probe.step).push({ probe });
  for (const marker of markers) {
    if (!marker.finding) continue;
    const { cause, reading } = marker.finding;
    const here = notesAt(marker.step);
    const tested = here.find(({ probe }) => probe && probe.probe === reading?.probe);
    if (tested && cause === 'candidate') tested.marker = marker;
    else here.push({ marker });
  }
  return notes;
}

/** The last kept step's text on either side of the cut; null without an exit. */
export function splitAtExit(
  { reasoning, steps }: Pick<AnnotatedTrace, 'reasoning' | 'steps'>,
  { kept_steps, offset }: Pick<Exit, 'kept_steps' | 'offset'>,
): { kept: string; dropped: string } | null {
  const step = steps[kept_steps - 1];
  if (!step || offset === null) return null;
  if (offset >= step.end) return { kept: step.text, dropped: '' };
  // A step's own text has its blank lines tidied, so offsets hold only in the whole thinking.
  const between = (from: number, to: number) =>
    reasoning.slice(indexAfterCodePoints(reasoning, from), indexAfterCodePoints(reasoning, to));
  return { kept: between(step.start, offset).trim(), dropped: between(offset, step.end).trim() };
}
