import { contains, type Span } from './step-axis';
import type { Marker } from './timeline';

/** Pixels from the top of the band chart. */
export const BAND = { kindHeight: 5, phaseHeight: 18, labelHeight: 3, mainRow: 46, height: 55 };

const CANDIDATE_SPACING = 9;

/** The single signals often agree on a place, so each has a row of its own. */
export function markerRow({ kind }: Marker): number {
  // Above the exits, so that both show when the user agrees with the policy.
  if (kind === 'user-cut') return BAND.mainRow - 15;
  if (kind === 'confidence') return BAND.mainRow - 20;
  return kind === 'consistency' ? BAND.mainRow - 14 : BAND.mainRow;
}

/**
 * The markers that fit a lane `width` pixels wide. A candidate that would overlap its neighbour
 * appears on zooming in; every other marker is always there.
 */
export function visibleMarkers(markers: readonly Marker[], view: Span, width: number): Marker[] {
  const spacing = (CANDIDATE_SPACING * (view.to - view.from)) / width;
  const inView = markers.filter((marker) => contains(view, marker.x));
  const exits = inView.filter((marker) => marker.finding && marker.kind !== 'candidate');
  let previous = -Infinity;
  return inView.filter(({ kind, x }) => {
    if (kind !== 'candidate') return true;
    if (x - previous < spacing || exits.some((exit) => Math.abs(exit.x - x) < spacing))
      return false;
    previous = x;
    return true;
  });
}
