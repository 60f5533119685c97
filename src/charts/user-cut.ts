import type { AnnotatedTrace, Exit } from '../exit/annotated-trace';
import { formatSaved } from '../exit/headline';
import type { Place } from '../exit/policy';
import { savedShare } from '../exit/savings';

/** Where the user would stop the thinking, and what that saves. No probe is paid for. */
export interface UserCut {
  place: Place;
  saved: Exit['saved'];
}

export function userCut(trace: AnnotatedTrace): UserCut | null {
  const { steps, annotations: { cut } = {} } = trace;
  const last = steps.at(-1);
  if (cut === undefined || !last) return null;
  const step =
    1 +
    Math.max(
      0,
      steps.findLastIndex(({ start }) => start < cut),
    );
  const place = { step, offset: Math.min(cut, last.end) };
  return { place, saved: savedShare(trace, place, null, []) };
}

export function describeUserCut({ steps }: AnnotatedTrace, cut: UserCut): string {
  const { step, offset } = cut.place;
  const isInside = offset < (steps[step - 1]?.end ?? 0);
  const place = `Your cut ${isInside ? 'in' : 'after'} step ${step} of ${steps.length}`;
  return cut.saved ? `${place}: ${formatSaved(cut.saved)} fewer tokens` : place;
}
