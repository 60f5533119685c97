import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** 0 until the element has been laid out, and while it is hidden. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const measure = () => setWidth(target.clientWidth);
    // A frame later, because a layout change within the callback would resize what it observes.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return width;
}
