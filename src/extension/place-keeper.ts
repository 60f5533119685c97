import type { Id } from '../engine/engine-api';
import type { TraceKey } from '../table/row';
import type { ShownSource } from './shown-source';
import type { Viewer } from './viewer';

interface Fetched {
  shown: ShownSource;
  reading: Id;
  key: TraceKey;
  id: string;
}

/**
 * A key is a position, which another trace may hold once the source has been read again. Told of
 * each trace that the page fetches, this takes the page back to the one that it was showing.
 */
export function placeKeeper(viewer: Viewer): (fetched: Fetched) => void {
  let last: Fetched | undefined;
  const isSelected = ({ reading, key }: Fetched) =>
    viewer.shown?.id === reading && viewer.selection.trace === key;

  return (now) => {
    if (!isSelected(now)) return;
    const before = last;
    last = now;
    if (before?.shown !== now.shown || before.key !== now.key || before.id === now.id) return;
    viewer.services.engine.api.findTrace(now.reading, before.id, null).then(
      (key) => key !== null && isSelected(now) && viewer.reveal({ trace: key, step: null }),
      // The source was closed meanwhile.
      () => {},
    );
  };
}
