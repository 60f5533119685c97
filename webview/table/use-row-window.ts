import { LRUCache } from 'lru-cache';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Entry } from '../../src/table/table-api';
import { useVirtualList } from '../hooks/use-virtual-list';
import { keyNavigation } from '../key-navigation';
import { useAnswer } from './use-answer';
import type { Listing } from './use-listing';

/** A page beyond either edge is fetched ahead. It is scored too, so it is small until all are. */
const PAGE_ROWS = { scoring: 10, done: 60 };
const CACHED_ROWS = 2000;

/** The rows that a scroller shows of a listing, fetched page by page, and the keys that move. */
export function useRowWindow(listing: Listing, rowHeight: number, onOpen: () => void) {
  const { query, total, index, selected, followsSelection, moveTo } = listing;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualList(scroller, {
    count: total,
    estimateSize: () => rowHeight,
    current: index,
  });
  const items = list.getVirtualItems();

  const size = PAGE_ROWS[listing.source.done ? 'done' : 'scoring'];
  const pageOf = (row = 0) => Math.floor(row / size);
  const start = size * Math.max(0, pageOf(list.range?.startIndex) - 1);
  const end = size * (pageOf(list.range?.endIndex) + 2);
  const page = useAnswer(listing, 'page', start, end - start, query);
  const [answeredStart = 0, , answeredQuery] = page.parameters ?? [];
  // A cached row may be out of date; it stands in until its page has been fetched again.
  const cache = useMemo(() => new LRUCache<number, Entry>({ max: CACHED_ROWS }), [answeredQuery]);
  useMemo(
    () => page.value?.rows.forEach((row, at) => cache.set(answeredStart + at, row)),
    [page.value],
  );

  const scrollToSelected = () =>
    scroller.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  const current = followsSelection ? index : -1;
  // Not when the selected row merely shifts as others are scored: the user may be scrolling.
  const shift = listing.source.done && listing.standing?.search?.done !== false ? index : null;
  useLayoutEffect(() => {
    if (current >= 0) scrollToSelected();
  }, [selected, current >= 0, shift]);
  useLayoutEffect(() => {
    if (!followsSelection) scroller.current?.scrollTo({ top: 0 });
  }, [query]);

  const navigate = keyNavigation('vertical', current, total, moveTo);
  return {
    scroller,
    height: list.getTotalSize(),
    rows: items.map((item) => ({
      index: item.index,
      top: item.start,
      entry: cache.get(item.index),
    })),
    onKeyDown: (event: KeyboardEvent) => {
      if (event.target !== event.currentTarget) return;
      if (event.key !== 'Enter') return navigate(event);
      if (total === 0) return;
      moveTo(Math.max(0, current));
      onOpen();
    },
  };
}
