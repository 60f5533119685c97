/** The step that the charts and the text both point at. Each move is a new object. */
export interface Cursor {
  /** From 1. */
  step: number;
  /** How the text follows: to put the step on top, to show the cut, or only as far as needed. */
  reveal: 'top' | 'cut' | 'nearest' | 'none';
}
