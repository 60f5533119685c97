import { answersMatch } from './answer-match';
import { probedReadings, statedReadings, type PlacedReading, type Recording } from './recording';
import type { Thresholds } from './thresholds';

export interface ConsistencyPoint extends PlacedReading {
  /** How many answers in a row, up to this one, are the same; 0 for an empty answer. */
  run: number;
}

/** One point per probe or, without probes, per step that states an answer. */
export function consistencyCurve(trace: Recording, thresholds: Thresholds): ConsistencyPoint[] {
  let readings = probedReadings(trace);
  if (readings.length === 0) {
    readings = statedReadings(trace).filter(({ place }) => trace.steps[place.step - 1]?.stated);
  }
  let previous = '';
  let run = 0;
  return readings.map(({ place, reading }) => {
    const continues = answersMatch(previous, reading.answer, thresholds.answer_match);
    run = continues ? run + 1 : Number(reading.answer !== '');
    previous = reading.answer;
    return { place, reading, run };
  });
}
