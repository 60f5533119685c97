import type { Chart } from 'chart.js';
import { plainAnswer } from './figures';
import { BAND, markerRow, visibleMarkers } from './marker-lane';
import type { ChartTheme, Palette } from './palette';
import { PHASES } from './phases';
import { clamp, contains, wholeAxis, type Span } from './step-axis';
import { MARKER_SYMBOLS, VERDICT_SYMBOLS, type ChartSymbol } from './symbols';
import type { AnswerPoint, Timeline } from './timeline';

/** What a chart is drawn from. */
export interface Scene {
  timeline: Timeline;
  /** Each step's cosine to the one before, where known. */
  similarity: readonly (number | null)[];
  view: Span;
  theme: ChartTheme;
}

/** Draws what Chart.js has no element for, on top of a chart. */
export type Painter = (chart: Chart<'line'>) => void;

export const FONT_SIZE = 10;
export const ANSWER_ROW_HEIGHT = 13;
export const ANSWER_ROWS = 2;
const LABEL_GAP = 6;

function pixelOf({ chartArea }: Chart<'line'>, view: Span, x: number): number {
  return chartArea.left + (chartArea.width * (clamp(x, view) - view.from)) / (view.to - view.from);
}

function paintSymbol(
  { ctx }: Chart<'line'>,
  symbol: ChartSymbol,
  at: { x: number; y: number; radius: number },
  palette: Palette,
): void {
  ctx.beginPath();
  for (const [x, y] of symbol.outline) ctx.lineTo(at.x + x * at.radius, at.y + y * at.radius);
  ctx.closePath();
  ctx.fillStyle = palette[symbol.filled ? symbol.colour : 'background'];
  ctx.strokeStyle = palette[symbol.colour];
  ctx.lineWidth = 1.1;
  ctx.fill();
  ctx.stroke();
}

export function bandPainter({ timeline, view, theme: { palette } }: Scene): Painter {
  return (chart) => {
    const { ctx, chartArea } = chart;
    ctx.textAlign = 'right';
    ctx.fillStyle = palette.muted;
    ctx.fillText('phase', chartArea.left - LABEL_GAP, BAND.phaseHeight / 2);
    ctx.fillText('exits', chartArea.left - LABEL_GAP, BAND.mainRow);

    ctx.textAlign = 'center';
    for (const { phase, from, to } of timeline.phases) {
      const left = pixelOf(chart, view, from);
      const width = pixelOf(chart, view, to) - left;
      if (width === 0) continue;
      const { label, colour, opacity } = PHASES[phase];
      ctx.fillStyle = palette[colour];
      ctx.globalAlpha = opacity;
      ctx.fillRect(left, 0, width > 4 ? width - 1 : width, BAND.phaseHeight);
      ctx.globalAlpha = 1;
      if (width < ctx.measureText(label).width + LABEL_GAP) continue;
      ctx.fillStyle = palette.text;
      ctx.fillText(label, left + width / 2, BAND.phaseHeight / 2);
    }

    for (const marker of visibleMarkers(timeline.markers, view, chartArea.width)) {
      const at = { x: pixelOf(chart, view, marker.x), y: markerRow(marker), radius: 7.5 };
      const isTooLate = timeline.stop !== null && marker.x > timeline.stop.x;
      ctx.globalAlpha = marker.kind === 'candidate' && isTooLate ? 0.55 : 1;
      paintSymbol(chart, MARKER_SYMBOLS[marker.kind], at, palette);
    }
  };
}

/** Marks each answer as right or wrong, at the height that `level` gives it. */
export function verdictPainter<Point extends AnswerPoint>(
  { view, theme }: Scene,
  points: readonly Point[],
  level: (point: Point) => number,
): Painter {
  return (chart) => {
    const inView = points.filter((point) => contains(view, point.x));
    const radius = inView.length > chart.chartArea.width / 8 ? 3.2 : 4.6;
    for (const point of inView) {
      const y = chart.scales.y?.getPixelForValue(level(point)) ?? 0;
      const at = { x: pixelOf(chart, view, point.x), y, radius };
      paintSymbol(chart, VERDICT_SYMBOLS[point.verdict], at, theme.palette);
    }
  };
}

/** Names each run of equal answers above the chart; where labels collide, the longer run wins. */
export function answerLabelPainter({ timeline, view, theme: { palette } }: Scene): Painter {
  const starts = timeline.answers.filter((point) => point.run <= 1);
  const end = timeline.unprobed?.from ?? wholeAxis(timeline.trace.steps.length).to;
  const runs = starts
    .map((point, index) => ({ point, from: point.x, to: starts[index + 1]?.x ?? end }))
    .filter(({ from, to }) => to >= view.from && from <= view.to)
    .sort((a, b) => b.to - b.from - (a.to - a.from));

  return (chart) => {
    const { ctx, chartArea } = chart;
    const rows = Array.from({ length: ANSWER_ROWS }, (): Span[] => []);
    const ribbon = ANSWER_ROWS * ANSWER_ROW_HEIGHT + 1;
    ctx.textAlign = 'left';
    for (const { point, from, to } of runs) {
      const { sign, colour } = VERDICT_SYMBOLS[point.verdict];
      const start = pixelOf(chart, view, from);
      ctx.fillStyle = palette[colour];
      ctx.fillRect(start, ribbon, Math.max(1, pixelOf(chart, view, to) - start - 1.5), 2);

      const label = `${sign} ${plainAnswer(point.answer)}`.trim();
      const { width } = ctx.measureText(label);
      const left = Math.min(start, chart.width - width - 2);
      const room = { from: left, to: left + width + LABEL_GAP };
      const row = rows.findIndex((taken) =>
        taken.every((other) => other.to <= room.from || room.to <= other.from),
      );
      if (row < 0) continue;
      rows[row]?.push(room);
      ctx.fillText(label, left, ribbon - (row + 0.5) * ANSWER_ROW_HEIGHT);
    }
  };
}
