import {
  defaultRangeExtractor,
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from '@tanstack/virtual-core';
import type { RefObject } from 'preact';
import { useLayoutEffect, useReducer, useState } from 'preact/hooks';

interface ListOptions {
  count: number;
  estimateSize: (index: number) => number;
  /** Stays in the page when scrolled away, so that it keeps the keyboard's focus. */
  current: number;
}

export function useVirtualList(
  scroller: RefObject<HTMLElement | null>,
  { count, estimateSize, current }: ListOptions,
): Virtualizer<HTMLElement, HTMLElement> {
  const [, redraw] = useReducer((frame: number) => frame + 1, 0);
  const options: VirtualizerOptions<HTMLElement, HTMLElement> = {
    count,
    estimateSize,
    overscan: 4,
    getScrollElement: () => scroller.current,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => redraw(undefined),
    rangeExtractor(range) {
      const indexes = defaultRangeExtractor(range);
      const isMissing = current >= 0 && current < count && !indexes.includes(current);
      return isMissing ? [...indexes, current].sort((a, b) => a - b) : indexes;
    },
  };
  const [list] = useState(() => new Virtualizer(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => list._willUpdate());
  return list;
}
