import { clamp } from '../../src/charts/step-axis';
import type { AnswerPoint, Marker, Timeline } from '../../src/charts/timeline';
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

/** Some of a step's text, and the cut that follows it. */
export interface StepPart {
  text: string;
  start: number;
  cut?: Marker;
}

/** A step's text, divided at the policy's exit and the user's cut where they fall in it. */
export function stepParts({ trace, stop, userCut }: Timeline, number: number): StepPart[] {
  const { reasoning, steps } = trace;
  const step = steps[number - 1];
  if (!step) return [];
  const cuts = [stop, userCut]
    .flatMap((cut) => (cut?.step === number ? [cut] : []))
    .sort((a, b) => a.x - b.x);
  // A step's own text has its blank lines tidied, so offsets hold only in the whole thinking.
  const between = (from: number, to: number) =>
    from === step.start && to === step.end
      ? step.text
      : reasoning
          .slice(indexAfterCodePoints(reasoning, from), indexAfterCodePoints(reasoning, to))
          .replace(/^\s*\n|^ (?=\S)/, '')
          .trimEnd();

  let start = step.start;
  return [...cuts, undefined].map((cut) => {
    const end = clamp(cut?.place.offset ?? Infinity, { from: start, to: step.end });
    const part = { text: between(start, end), start, cut };
    start = end;
    return part;
  });
}
