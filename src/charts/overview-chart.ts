import type { Plugin, Scale } from 'chart.js';
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { faded, type CurveConfig } from './chart-frame';
import type { Figure } from './overview-figures';
import { FONT_SIZE } from './painters';
import type { ChartTheme } from './palette';
import type { Pen } from './pen';

/** In pixels, and fixed, so that the viewer can lay its buttons over the bars. */
export const LANE = { height: 56, gap: 4, side: 16 };

const AXIS_HEIGHT = 22;
/** A bar of one trace among thousands stays in sight. */
const LEAST_BAR_HEIGHT = 1.5;

export function figureHeight({ lanes }: Figure): number {
  return lanes.length * LANE.height + AXIS_HEIGHT;
}

/** Names tend to differ at both ends, so the middle gives way. */
function fitted(pen: Pen, text: string, width: number): string {
  const letters = [...text].slice(0, 200);
  let shown = letters.join('');
  for (let kept = letters.length >> 1; kept > 1 && pen.measureText(shown).width > width; kept--)
    shown = `${letters.slice(0, kept - 1).join('')}…${letters.slice(-kept).join('')}`;
  return shown;
}

export function figureConfig(figure: Figure, { palette, fontFamily }: ChartTheme): CurveConfig {
  const { axis, lanes, barHeight } = figure;
  const floorOf = (lane: number) => (lane + 1) * LANE.height - LANE.gap;
  const boxes = lanes.flatMap(({ bars }, lane) =>
    bars.map(({ from, to, height, swatch }): AnnotationOptions => ({
      type: 'box',
      ...{ xMin: from, xMax: to, yMax: floorOf(lane) },
      yMin: floorOf(lane) - Math.max(LEAST_BAR_HEIGHT, height * barHeight),
      backgroundColor: faded(palette[swatch.colour], swatch.opacity),
      borderWidth: 0,
    })),
  );

  const labels: Plugin<'line'> = {
    id: 'labels',
    afterDraw({ ctx, chartArea: { left, right, width }, scales }) {
      const pen = ctx as Pen;
      pen.save();
      pen.font = `${FONT_SIZE + 1}px ${fontFamily}`;
      pen.textBaseline = 'middle';
      lanes.forEach(({ name, summary, bars }, lane) => {
        pen.fillStyle = palette.background;
        for (const { from } of bars) {
          const edge = scales.x?.getPixelForValue(from) ?? left;
          if (from > 0) pen.fillRect(edge - 0.5, floorOf(lane) - barHeight, 1, barHeight);
        }
        const middle = floorOf(lane) - barHeight - 9;
        pen.fillStyle = palette.text;
        pen.textAlign = 'left';
        pen.fillText(fitted(pen, name, width - pen.measureText(summary).width - 12), left, middle);
        pen.fillStyle = palette.muted;
        pen.textAlign = 'right';
        pen.fillText(summary, right, middle);
      });
      pen.restore();
    },
  };

  return {
    type: 'line',
    data: { datasets: [] },
    plugins: [labels],
    options: {
      responsive: false,
      animation: false,
      events: [],
      layout: { autoPadding: false, padding: { left: LANE.side, right: LANE.side } },
      plugins: { annotation: { annotations: boxes } },
      scales: {
        x: {
          ...{ type: 'linear', min: 0, max: axis.max },
          border: { color: palette.grid },
          grid: { drawOnChartArea: false, tickLength: 5, tickColor: palette.grid },
          ticks: {
            color: palette.muted,
            font: { family: fontFamily, size: FONT_SIZE },
            ...{ stepSize: axis.step, includeBounds: false, maxRotation: 0, padding: 1 },
            callback: (value) => axis.format(Number(value)),
          },
          afterFit(scale: Scale) {
            scale.height = AXIS_HEIGHT;
            scale.paddingLeft = scale.paddingRight = 0;
          },
        },
        y: {
          type: 'linear',
          display: false,
          reverse: true,
          min: 0,
          max: lanes.length * LANE.height,
        },
      },
    },
  };
}
