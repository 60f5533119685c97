import type { StepLink } from '../../src/engine/viewer-api';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import type { TextMatch } from '../../src/table/row-source';

/** The step that the charts and the text both point at. Each move is a new object. */
export interface Cursor {
  /** From 1. */
  step: number;
  /** How the text follows: to put the step on top, to show the cut, or only as far as needed. */
  reveal: 'top' | 'cut' | 'nearest' | 'none';
}

/** A place to go to, from a link or a search. Each request is a new object. */
export interface Reveal extends StepLink {
  match?: TextMatch;
}

export function revealedStep({ steps }: AnnotatedTrace, { step, match }: Reveal): number | null {
  if (match?.field !== 'reasoning') return step && Math.min(step, steps.length);
  return steps.findIndex(({ end }) => match.start < end) + 1 || steps.length;
}
