import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { TraceKey } from '../../src/table/row';
import { ACTION_NAMES, type Action } from './actions';
import { useKeys } from './use-keys';

/** Keys that have waited this long for their trace are dropped, lest they land on another. */
const PATIENCE_MS = 10_000;
const PAGING: Partial<Record<Action, number>> = { nextTrace: 1, previousTrace: -1 };

export interface Pager {
  index: number;
  total: number;
  moveTo: (index: number) => void;
}

interface Options {
  enabled: boolean;
  /** The trace on screen; null while another is on its way. */
  ready: TraceKey | null;
  pager?: Pager;
}

/**
 * Hands out a pane's actions one to a render, in the order asked. Those typed after a move to
 * another trace wait until it is on screen.
 */
export function usePaneActions(
  pane: RefObject<HTMLElement | null>,
  { enabled, ready, pager }: Options,
) {
  const [waiting, setWaiting] = useState<{ action: Action }[]>([]);
  const [leaving, setLeaving] = useState<TraceKey | null>(null);
  const [showsHelp, setShowsHelp] = useState(false);
  const offered = ACTION_NAMES.filter((action) => enabled && (pager || !PAGING[action]));
  const ask = (action: Action) => setWaiting((earlier) => [...earlier, { action }]);
  const hideHelp = () => setShowsHelp(false);
  useKeys(pane, offered, ask, hideHelp);

  const isHeld = ready === null || ready === leaving;
  useLayoutEffect(() => setLeaving(null), [ready]);
  useEffect(() => {
    if (!isHeld) return;
    const timer = setInterval(() => (setWaiting([]), setLeaving(null)), PATIENCE_MS);
    return () => clearInterval(timer);
  }, [isHeld]);

  const asked = isHeld ? undefined : waiting[0];
  useLayoutEffect(() => {
    if (!asked) return;
    setWaiting((all) => all.slice(1));
    if (asked.action === 'help') setShowsHelp(!showsHelp);
    const by = PAGING[asked.action];
    if (!by || !pager || pager.index + by < 0 || pager.index + by >= pager.total) return;
    setLeaving(ready);
    pager.moveTo(pager.index + by);
  }, [asked]);

  return { offered, asked, ask, showsHelp, hideHelp };
}
