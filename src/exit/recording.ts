import type { Outline, OutlineStep } from './outline';
import type { Place, Reading } from './policy';

/** What a policy may be told of a trace. It has no `gold`, verdict or source fields. */
export type Recording = Pick<Outline, 'steps' | 'probes'>;

export interface PlacedReading {
  place: Place;
  reading: Reading;
}

/** The steps as they closed, before a short last one was merged. Decisions rest on these. */
export function unmergedSteps(steps: OutlineStep[]): OutlineStep[] {
  const last = steps.at(-1);
  if (!last?.merged) return steps;
  const { head, tail } = last.merged;
  return [...steps.slice(0, -1), { ...last, ...head }, { ...last, ...tail }];
}

/** The recorded probes that have a place in the thinking, in the order of the text. */
export function probedReadings({ steps, probes }: Recording): PlacedReading[] {
  const placed = probes
    .flatMap(({ offset, step, answer, confidence }, probe) =>
      offset === undefined ? [] : { offset, step, reading: { answer, confidence, probe } },
    )
    .sort((a, b) => a.offset - b.offset);

  let closed = 0;
  return placed.map(({ offset, step, reading }) => {
    if (step !== undefined)
      return { place: { step: Math.min(step, steps.length), offset }, reading };
    while ((steps[closed]?.closed_at ?? Infinity) <= offset) closed++;
    const open = (steps[closed]?.start ?? Infinity) < offset ? 1 : 0;
    return { place: { step: closed + open, offset, probe: reading.probe }, reading };
  });
}

/** At the end of each step, the latest answer that the text has stated and not withdrawn. */
export function statedReadings({ steps }: Recording): PlacedReading[] {
  let answer: string | null = null;
  return steps.flatMap(({ stated, end }, index) => {
    answer = stated ?? answer;
    if (!answer) return [];
    const reading = { answer, confidence: null, probe: null };
    return { place: { step: index + 1, offset: end }, reading };
  });
}
