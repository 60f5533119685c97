import { Color } from '@kurkle/color';
import type { ChartConfiguration, ChartDataset, Plugin, Scale } from 'chart.js';
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { FONT_SIZE, type Painter, type Scene } from './painters';
import type { Pen } from './pen';
import { MARKER_SYMBOLS } from './symbols';

export type CurvePoint = { x: number; y: number | null };
export type CurveConfig = ChartConfiguration<'line', CurvePoint[]>;

/** Pixels beside every chart's plot, fixed so that all the charts share one step axis. */
export const PLOT_MARGIN = { left: 44, right: 14 };

interface FrameContents {
  datasets: ChartDataset<'line', CurvePoint[]>[];
  y: { min: number; max: number; ticks: Map<number, string> };
  threshold?: number | null;
  annotations?: AnnotationOptions[];
  painters: Painter[];
  padding?: { top: number; bottom: number };
  showsSteps?: boolean;
  showsStop?: boolean;
}

export function faded(colour: string, opacity: number): string {
  return new Color(colour).alpha(opacity).rgbString() ?? colour;
}

/** The axes, threshold and exit line that the charts have in common. */
export function frame(scene: Scene, contents: FrameContents): CurveConfig {
  const { datasets, y, threshold, painters, showsSteps = false, showsStop = true } = contents;
  const { view, timeline, theme } = scene;
  const { palette } = theme;
  const font = { family: theme.fontFamily, size: FONT_SIZE };
  const ticks = { color: palette.muted, font };

  const annotations = [...(contents.annotations ?? [])];
  if (typeof threshold === 'number') {
    annotations.push({
      type: 'line',
      scaleID: 'y',
      value: threshold,
      drawTime: 'beforeDatasetsDraw',
      borderColor: palette.muted,
      borderWidth: 1,
      borderDash: [4, 3],
    });
  }
  for (const marker of showsStop ? [timeline.stop, timeline.userCut] : []) {
    if (!marker) continue;
    annotations.push({
      type: 'line',
      scaleID: 'x',
      value: marker.x,
      drawTime: 'beforeDatasetsDraw',
      borderColor: palette[MARKER_SYMBOLS[marker.kind].colour],
      borderWidth: 1.5,
      borderDash: marker === timeline.userCut ? [5, 3] : [],
    });
  }

  const overlay: Plugin<'line'> = {
    id: 'overlay',
    afterDraw(chart) {
      const pen = chart.ctx as Pen;
      for (const paint of painters) {
        pen.save();
        pen.font = `${FONT_SIZE}px ${theme.fontFamily}`;
        pen.textBaseline = 'middle';
        paint(pen, chart);
        pen.restore();
      }
    },
  };

  return {
    type: 'line',
    data: { datasets },
    plugins: [overlay],
    options: {
      responsive: false,
      animation: false,
      events: [],
      parsing: false,
      layout: {
        autoPadding: false,
        padding: { right: PLOT_MARGIN.right, ...(contents.padding ?? { top: 6, bottom: 6 }) },
      },
      elements: { point: { radius: 0 }, line: { borderJoinStyle: 'round' } },
      plugins: { annotation: { annotations } },
      scales: {
        x: {
          type: 'linear',
          min: view.from,
          max: view.to,
          display: showsSteps,
          border: { display: false },
          grid: { drawOnChartArea: false, tickLength: 5, tickColor: palette.grid },
          ticks: {
            ...ticks,

            precision: 0,
            includeBounds: false,
            maxRotation: 0,
            padding: 1,
          },
          afterFit(axis: Scale) {
            axis.paddingLeft = axis.paddingRight = 0;
          },
        },
        y: {
          type: 'linear',
          min: y.min,
          max: y.max,
          border: { display: false },
          grid: { color: palette.grid, drawTicks: false },
          ticks: {
            ...ticks,
            autoSkip: false,
            padding: 6,
            callback: (level) => y.ticks.get(Number(level)),
          },
          afterBuildTicks(axis: Scale) {
            axis.ticks = [...y.ticks.keys()].map((value) => ({ value }));
          },
          afterFit(axis: Scale) {
            axis.width = PLOT_MARGIN.left;
            axis.paddingTop = axis.paddingBottom = 0;
          },
        },
      },
    },
  };
}
