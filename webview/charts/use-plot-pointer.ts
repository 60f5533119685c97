import type { TargetedMouseEvent, TargetedPointerEvent, TargetedWheelEvent } from 'preact';
import { useState } from 'preact/hooks';
import { fitView, panView, stepAt, zoomView, type Span } from '../../src/charts/step-axis';
import { plotWidth, positionAt } from './plot-geometry';

/** A shorter drag is a click. */
const LEAST_DRAG_PIXELS = 6;

interface Options {
  view: Span;
  width: number;
  steps: number;
  onView: (view: Span) => void;
  onStep: (step: number) => void;
}

/** Click to move the cursor, drag to zoom to a range, Ctrl+wheel to zoom, scroll sideways to pan. */
export function usePlotPointer({ view, width, steps, onView, onStep }: Options) {
  const [hover, setHover] = useState<number | null>(null);
  const [dragStart, setDragStart] = useState<number | null>(null);
  const stepsPerPixel = (view.to - view.from) / plotWidth(width);
  const positionOf = ({ clientX, currentTarget }: TargetedMouseEvent<HTMLElement>) =>
    positionAt(clientX - currentTarget.getBoundingClientRect().left, view, width);
  const rangeTo = (end: number | null): Span | null => {
    if (dragStart === null || end === null) return null;
    if (Math.abs(end - dragStart) < LEAST_DRAG_PIXELS * stepsPerPixel) return null;
    return { from: Math.min(dragStart, end), to: Math.max(dragStart, end) };
  };

  const handlers = {
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDragStart(positionOf(event));
    },
    onPointerMove: (event: TargetedPointerEvent<HTMLElement>) => setHover(positionOf(event)),
    onPointerUp(event: TargetedPointerEvent<HTMLElement>) {
      const range = rangeTo(positionOf(event));
      if (range) onView(fitView(range, steps));
      else if (event.button === 0) onStep(stepAt(positionOf(event), steps));
      setDragStart(null);
    },
    onPointerLeave() {
      setHover(null);
      setDragStart(null);
    },
    onWheel(event: TargetedWheelEvent<HTMLElement>) {
      const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
      if (ctrlKey || metaKey) {
        onView(zoomView(view, Math.exp(-deltaY / 300), positionOf(event), steps));
      } else if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
        onView(panView(view, (deltaX || deltaY) * stepsPerPixel, steps));
      } else {
        return;
      }
      event.preventDefault();
    },
  };
  return { handlers, hovered: hover === null ? null : stepAt(hover, steps), range: rangeTo(hover) };
}
