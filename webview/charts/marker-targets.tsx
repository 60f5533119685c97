import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { BAND, markerRow, visibleMarkers } from '../../src/charts/marker-lane';
import { clamp, type Span } from '../../src/charts/step-axis';
import type { Marker, Timeline } from '../../src/charts/timeline';
import { keyNavigation } from '../key-navigation';
import type { Cursor } from '../trace/cursor';
import { explainMarker } from './explain-marker';
import { MarkerCard } from './marker-card';
import { pixelAt, plotWidth } from './plot-geometry';

const CARD_WIDTH = 380;

interface Props {
  timeline: Timeline;
  view: Span;
  width: number;
  onCursor: (cursor: Cursor) => void;
}

/** Buttons over the markers on the canvas, for the pointer, the keyboard and screen readers. */
export function MarkerTargets({ timeline, view, width, onCursor }: Props) {
  const { markers, stop, userCut } = timeline;
  const tooltipId = useId();
  const [chosen, setChosen] = useState<Marker | null>(null);
  const [explained, setExplained] = useState<Marker | null>(null);
  const drawn = new Set(visibleMarkers(markers, view, plotWidth(width)));
  const active = [chosen, stop, markers[0]].find((marker) => marker && markers.includes(marker));

  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (chosen) group.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }, [chosen]);
  const choose = (marker: Marker | undefined) => {
    if (!marker) return;
    setChosen(marker);
    setExplained(marker);
    onCursor({ step: marker.step, reveal: marker === stop || marker === userCut ? 'cut' : 'top' });
  };
  if (!active) return null;

  const move = keyNavigation('horizontal', markers.indexOf(active), markers.length, (index) =>
    choose(markers[index]),
  );
  const cardWidth = Math.min(CARD_WIDTH, width);
  const cardLeft = (marker: Marker) =>
    clamp(pixelAt(marker.x, view, width) - cardWidth / 2, { from: 0, to: width - cardWidth });

  return (
    <div
      ref={group}
      role="toolbar"
      aria-label="Markers"
      onKeyDown={(event) => (event.key === 'Escape' ? setExplained(null) : move(event))}
    >
      {markers.map(
        (marker, index) =>
          (drawn.has(marker) || marker === active) && (
            <button
              key={index}
              class="marker-target"
              data-testid="marker"
              data-kind={marker.kind}
              tabIndex={marker === active ? 0 : -1}
              aria-label={explainMarker(marker, timeline).title}
              aria-describedby={marker === explained ? tooltipId : undefined}
              style={{ left: `${pixelAt(marker.x, view, width)}px`, top: `${markerRow(marker)}px` }}
              onPointerEnter={() => setExplained(marker)}
              onPointerLeave={() => setExplained(null)}
              onFocus={() => setExplained(marker)}
              onBlur={() => setExplained(null)}
              onClick={() => choose(marker)}
            />
          ),
      )}
      {explained && markers.includes(explained) && (
        <div
          id={tooltipId}
          class="marker-tooltip"
          role="tooltip"
          style={{
            left: `${cardLeft(explained)}px`,
            top: `${BAND.height}px`,
            width: `${cardWidth}px`,
          }}
        >
          <MarkerCard marker={explained} timeline={timeline} />
        </div>
      )}
    </div>
  );
}
