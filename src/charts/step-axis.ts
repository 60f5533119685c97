import type { Place } from '../exit/policy';
import type { Step } from '../trace/trace';

/** A stretch of the step axis, on which step n runs from n − 0.5 to n + 0.5. */
export interface Span {
  from: number;
  to: number;
}

const FEWEST_STEPS_IN_VIEW = 4;

export function wholeAxis(steps: number): Span {
  return { from: 0.5, to: steps + 0.5 };
}

export function positionOf(steps: readonly Step[], place: Place): number {
  const step = steps[place.step - 1];
  if (!step) return clamp(place.step, wholeAxis(steps.length));
  const share = (place.offset - step.start) / Math.max(1, step.end - step.start);
  return place.step - 0.5 + clamp(share, { from: 0, to: 1 });
}

export function stepAt(position: number, steps: number): number {
  return clamp(Math.round(position), { from: 1, to: steps });
}

export function clamp(value: number, { from, to }: Span): number {
  return Math.min(to, Math.max(from, value));
}

export function contains({ from, to }: Span, position: number): boolean {
  return from <= position && position <= to;
}

/** The span, widened and moved as far as it takes to be a view of a trace with `steps` steps. */
export function fitView({ from, to }: Span, steps: number): Span {
  const width = Math.min(steps, Math.max(FEWEST_STEPS_IN_VIEW, to - from));
  const start = clamp((from + to - width) / 2, { from: 0.5, to: steps + 0.5 - width });
  return { from: start, to: start + width };
}

/** The view magnified `factor` times, with `anchor` staying where it is. */
export function zoomView(view: Span, factor: number, anchor: number, steps: number): Span {
  const scaled = (edge: number) => anchor + (edge - anchor) / factor;
  return fitView({ from: scaled(view.from), to: scaled(view.to) }, steps);
}

export function panView(view: Span, by: number, steps: number): Span {
  return fitView({ from: view.from + by, to: view.to + by }, steps);
}
