import type { Colour } from './palette';
import { PHASES } from './phases';
import { MARKER_SYMBOLS, VERDICT_SYMBOLS, type ChartSymbol } from './symbols';
import type { Timeline } from './timeline';

export interface Swatch {
  label: string;
  colour: Colour;
  opacity: number;
}

export const UNPROBED: Swatch = { label: 'not probed', colour: 'muted', opacity: 0.13 };
export const LABELLED: Swatch = { label: 'labelled by you', colour: 'blue', opacity: 1 };

function used<Value>(table: Record<string, Value>, keys: string[]): Value[] {
  const present = new Set(keys);
  return Object.entries(table).flatMap(([key, value]) => (present.has(key) ? [value] : []));
}

/** Only what this trace's charts show. */
export function legend(timeline: Timeline): { symbols: ChartSymbol[]; swatches: Swatch[] } {
  const markers = timeline.markers.map(({ kind }) => kind);
  const verdicts = timeline.answers.map(({ verdict }) => verdict);
  const phases = [...timeline.kinds, ...timeline.phases].map(({ phase }) => phase);
  return {
    symbols: [...used<ChartSymbol>(MARKER_SYMBOLS, markers), ...used(VERDICT_SYMBOLS, verdicts)],
    swatches: [
      ...used(PHASES, phases),
      ...(timeline.trace.steps.some(({ label }) => label) ? [LABELLED] : []),
      ...(timeline.unprobed ? [UNPROBED] : []),
    ],
  };
}
