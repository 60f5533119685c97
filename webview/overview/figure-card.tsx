import { useMemo, useRef, useState } from 'preact/hooks';
import { figureConfig, figureHeight, LANE } from '../../src/charts/overview-chart';
import type { Bar, Figure } from '../../src/charts/overview-figures';
import { ChartCanvas } from '../charts/chart-canvas';
import { useChartTheme } from '../charts/use-chart-theme';
import { useWidth } from '../hooks/use-width';
import { keyNavigation } from '../key-navigation';
import { SaveButton } from '../table/buttons';

interface Props {
  figure: Figure;
  onBar: (bar: Bar) => void;
  onSave: () => void;
}

export function FigureCard({ figure, onBar, onSave }: Props) {
  const { id, title, note, legend } = figure;
  const plot = useRef<HTMLDivElement>(null);
  const theme = useChartTheme();
  const panel = useMemo(
    () => ({
      id,
      config: figureConfig(figure, theme),
      height: figureHeight(figure),
      description: title,
    }),
    [figure, theme],
  );
  return (
    <section class="figure-card" aria-label={title} data-testid={`figure-${id}`}>
      <div class="card-bar">
        <h2>{title}</h2>
        <SaveButton what={`the chart "${title}"`} format="PNG" onClick={onSave} />
      </div>
      <ul class="legend" aria-label="Legend">
        {legend.map(({ label, colour, opacity }) => (
          <li>
            <span class={`swatch ${colour}`} style={{ opacity: String(opacity) }} />
            {label}
          </li>
        ))}
      </ul>
      <div ref={plot} class="figure-plot">
        <ChartCanvas panel={panel} width={useWidth(plot)} />
        <BarButtons figure={figure} onBar={onBar} />
      </div>
      <p class="card-note">{note}</p>
    </section>
  );
}

/** A button over each bar. Tab stops at one of them, and the arrow keys reach the others. */
function BarButtons({ figure, onBar }: Pick<Props, 'figure' | 'onBar'>) {
  const { lanes, axis, barHeight } = figure;
  const all = lanes.flatMap(({ bars }, lane) => bars.map((bar) => ({ bar, lane })));
  const [focused, setFocused] = useState(0);
  const current = Math.min(focused, all.length - 1);
  const toolbar = useRef<HTMLDivElement>(null);
  const focus = (index: number) => toolbar.current?.querySelectorAll('button')[index]?.focus();
  const alongLanes = keyNavigation('horizontal', current, all.length, focus);
  const acrossLanes = keyNavigation('vertical', all[current]?.lane ?? 0, lanes.length, (to) =>
    focus(all.findIndex(({ lane }) => lane === to)),
  );
  const along = (value: number) => `${(100 * value) / axis.max}%`;

  return (
    <div
      ref={toolbar}
      class="bar-buttons"
      role="toolbar"
      aria-label="Bars; choose one to list its traces"
      style={{ inset: `0 ${LANE.side}px` }}
      onKeyDown={(event) => (/^Arrow(Up|Down)$/.test(event.key) ? acrossLanes : alongLanes)(event)}
    >
      {all.map(({ bar, lane }, index) => (
        <button
          title={bar.description}
          aria-label={bar.description}
          tabIndex={index === current ? 0 : -1}
          style={{
            left: along(bar.from),
            width: along(bar.to - bar.from),
            top: `${(lane + 1) * LANE.height - LANE.gap - barHeight}px`,
            height: `${barHeight}px`,
          }}
          onFocus={() => setFocused(index)}
          onClick={() => onBar(bar)}
        />
      ))}
    </div>
  );
}
