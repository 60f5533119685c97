import type { Verdict } from '../answers/equality';
import type { Colour } from './palette';

/** A polygon within the square from −1 to 1, so that canvas and SVG draw the same shape. */
export type Outline = readonly (readonly [x: number, y: number])[];

export interface ChartSymbol {
  label: string;
  outline: Outline;
  colour: Colour;
  filled: boolean;
}

/** Corners at equal angles from the top, taking each radius in turn. */
function ring(corners: number, radii: number[], turn = 0): Outline {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / corners + turn);
    const radius = radii[corner % radii.length] ?? 1;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const DIAMOND = ring(4, [0.7]);
const SQUARE = ring(4, [0.9], 1 / 8);
const PIN: Outline = [
  [-0.6, -0.8],
  [0.6, -0.8],
  [0.6, 0.1],
  [0, 0.85],
  [-0.6, 0.1],
];
const DISC = ring(16, [0.55]);
const CROSS = ring(8, [0.85, 0.14], 1 / 8);

export const MARKER_SYMBOLS = {
  verified: { label: 'verified exit', outline: ring(10, [1, 0.44]), colour: 'green', filled: true },
  loop: { label: 'loop exit', outline: SQUARE, colour: 'red', filled: true },
  'candidate-exit': {
    label: 'candidate exit',
    outline: ring(4, [0.95]),
    colour: 'yellow',
    filled: true,
  },
  'user-cut': { label: 'your cut', outline: PIN, colour: 'blue', filled: true },
  'loop-bound': { label: 'loop bound', outline: SQUARE, colour: 'red', filled: false },
  candidate: { label: 'candidate', outline: DIAMOND, colour: 'yellow', filled: false },
  confidence: {
    label: 'confidence alone',
    outline: ring(3, [0.7]),
    colour: 'muted',
    filled: false,
  },
  consistency: {
    label: 'consistency alone',
    outline: ring(3, [0.7], 1 / 2),
    colour: 'muted',
    filled: false,
  },
} satisfies Record<string, ChartSymbol>;

export type MarkerKind = keyof typeof MARKER_SYMBOLS;

export const VERDICT_SYMBOLS: Record<Verdict, ChartSymbol & { sign: string }> = {
  right: { label: 'right', sign: '✓', outline: DISC, colour: 'green', filled: true },
  wrong: { label: 'wrong', sign: '✗', outline: CROSS, colour: 'red', filled: true },
  unknown: { label: 'not graded', sign: '', outline: DISC, colour: 'muted', filled: false },
};
