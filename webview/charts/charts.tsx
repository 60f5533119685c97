import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Scene } from '../../src/charts/painters';
import { panels, type Panel } from '../../src/charts/panels';
import { contains, panView, wholeAxis, zoomView, type Span } from '../../src/charts/step-axis';
import type { Timeline } from '../../src/charts/timeline';
import { Fold, IconButton } from '../controls';
import { useWidth } from '../hooks/use-width';
import { keyNavigation } from '../key-navigation';
import type { Cursor } from '../trace/cursor';
import type { Similarity } from '../trace/use-similarity';
import { ChartCanvas } from './chart-canvas';
import { Legend } from './legend';
import { MarkerTargets } from './marker-targets';
import { pixelAt } from './plot-geometry';
import { readouts } from './readouts';
import { useChartTheme } from './use-chart-theme';
import { usePlotPointer } from './use-plot-pointer';

const COMPACT_BELOW = 340;

interface Props {
  timeline: Timeline;
  similarity: Similarity | null;
  cursor: Cursor;
  onCursor: (cursor: Cursor) => void;
}

export function Charts({ timeline, similarity, cursor, onCursor }: Props) {
  const steps = timeline.trace.steps.length;
  const plots = useRef<HTMLDivElement>(null);
  const width = useWidth(plots);
  const theme = useChartTheme();
  const [view, setView] = useState(() => wholeAxis(steps));
  const values = similarity && 'values' in similarity ? similarity.values : null;
  const isCompact = width < COMPACT_BELOW;
  const plotHeight = isCompact ? 70 : 96;
  const scene = useMemo(
    (): Scene => ({ timeline, similarity: values ?? [], view, plotHeight, theme }),
    [timeline, values, view, plotHeight, theme],
  );
  const drawn = useMemo(() => panels(scene), [scene]);

  useEffect(() => {
    if (contains(view, cursor.step)) return;
    setView(panView(view, cursor.step - (view.from + view.to) / 2, steps));
  }, [cursor]);

  const goTo = (step: number) => onCursor({ step, reveal: 'top' });
  const pointer = usePlotPointer({ view, width, steps, onView: setView, onStep: goTo });
  const readStep = pointer.hovered ?? cursor.step;
  const readings = readouts(scene, readStep);
  const isZoomed = view.to - view.from < steps - 1e-6;
  const zoom = (factor: number) => {
    const anchor = contains(view, cursor.step) ? cursor.step : (view.from + view.to) / 2;
    setView(zoomView(view, factor, anchor, steps));
  };
  const highlight = (name: string, { from, to }: Span) => {
    if (to <= view.from || from >= view.to) return null;
    const left = pixelAt(from, view, width);
    const style = { left: `${left}px`, width: `${pixelAt(to, view, width) - left}px` };
    return <div class={`highlight ${name}`} style={style} />;
  };
  const column = (step: number) => ({ from: step - 0.5, to: step + 0.5 });

  return (
    <section class={isCompact ? 'charts compact' : 'charts'} role="group" aria-label="Charts">
      <div class="section-bar">
        <span class="readout" data-testid="cursor">
          <strong>Step {readStep}</strong> of {steps} · {readings.band}
        </span>
        <IconButton icon="zoom-in" label="Zoom in" onClick={() => zoom(2)} />
        <IconButton
          icon="zoom-out"
          label="Zoom out"
          disabled={!isZoomed}
          onClick={() => zoom(0.5)}
        />
        <IconButton
          icon="screen-full"
          label="Show all steps"
          disabled={!isZoomed}
          onClick={() => setView(wholeAxis(steps))}
        />
      </div>
      <div ref={plots} class="plots">
        <div
          class="cursor-focus"
          role="slider"
          tabIndex={0}
          aria-label="Step cursor"
          aria-valuemin={1}
          aria-valuemax={steps}
          aria-valuenow={cursor.step}
          onKeyDown={keyNavigation('horizontal', cursor.step - 1, steps, (at) => goTo(at + 1))}
        />
        <div class="plot-stack" {...pointer.handlers}>
          {drawn.map((panel) => (
            <div key={panel.id}>
              <Caption panel={panel} values={readings[panel.id]} />
              <ChartCanvas panel={panel} width={width} />
            </div>
          ))}
          {highlight('cursor', column(cursor.step))}
          {pointer.hovered && highlight('hover', column(pointer.hovered))}
          {pointer.range && highlight('range', pointer.range)}
        </div>
        {width > 0 && <MarkerTargets {...{ timeline, view, width, onCursor }} />}
      </div>
      {isCompact ? (
        <Fold title="Legend" testId="legend">
          <Legend timeline={timeline} />
        </Fold>
      ) : (
        <Legend timeline={timeline} />
      )}
      {similarity && <SimilarityNote similarity={similarity} />}
    </section>
  );
}

function Caption({ panel, values }: { panel: Panel; values: (string | undefined)[] }) {
  if (panel.keys.length === 0) return null;
  return (
    <p class="caption">
      {panel.keys.map(({ label, colour, stroke, value }, index) => (
        <span class={`key ${stroke}`}>
          <span class={`key-line ${colour}`} />
          <span class="key-label">{label}</span>
          <span class="key-value">{value ?? values[index]}</span>
        </span>
      ))}
    </p>
  );
}

function SimilarityNote({ similarity }: { similarity: Similarity }) {
  let note: ComponentChildren;
  if ('values' in similarity) {
    note = `Similarity: cosine to the step before, by ${similarity.embedder}`;
  } else if ('missing' in similarity) {
    note = `No similarity curve. ${similarity.missing}`;
  } else {
    const { message, share } = similarity.pending;
    note = [message, share !== undefined && <progress aria-label={message} value={share} />];
  }
  return (
    <p class="similarity-note muted" role="status" data-testid="similarity-note">
      {note}
    </p>
  );
}
