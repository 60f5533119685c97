import { useLayoutEffect } from 'preact/hooks';
import type { Edit } from '../../src/annotations/annotations';
import { clamp } from '../../src/charts/step-axis';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import type { Cursor } from '../trace/cursor';
import { editOf, isLabel, type Action } from './actions';

/** What a pane lends the trace in it. */
export interface Annotating {
  /** The action to carry out now. Each is a new object. */
  asked?: { action: Action };
  ask: (action: Action) => void;
  save: (edit: Edit) => void;
  copyLink: (step: number | null) => void;
}

/** Carries out the actions that concern one trace and its cursor. */
export function useAnnotating(
  annotating: Annotating | undefined,
  trace: AnnotatedTrace,
  [{ step }, onCursor]: [Cursor, (cursor: Cursor) => void],
  onNote: () => void,
): void {
  useLayoutEffect(() => {
    if (!annotating?.asked) return;
    const { action } = annotating.asked;
    const last = trace.steps.length;
    const move = (by: number) =>
      last > 0 && onCursor({ step: clamp(step + by, { from: 1, to: last }), reveal: 'nearest' });

    const edit = editOf(action, trace, step);
    if (edit) annotating.save(edit);
    if (isLabel(action) || action === 'nextStep') move(1);
    else if (action === 'previousStep') move(-1);
    else if (action === 'cut' || action === 'unlabel') move(0);
    else if (action === 'link') annotating.copyLink(last > 0 ? step : null);
    else if (action === 'note') onNote();
  }, [annotating?.asked]);
}
