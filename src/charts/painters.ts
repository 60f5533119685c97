import type { Chart } from 'chart.js';
import { plainAnswer } from './figures';
import { LABELLED } from './legend';
import { BAND, markerRow, visibleMarkers } from './marker-lane';
import type { ChartTheme, Palette } from './palette';
import type { Pen } from './pen';
import { PHASES, type PhaseSpan } from './phases';
import { clamp, contains, wholeAxis, type Span } from './step-axis';
import { MARKER_SYMBOLS, VERDICT_SYMBOLS, type ChartSymbol } from './symbols';
import type { AnswerPoint, Timeline } from './timeline';

/** What a chart is drawn from. */
export interface Scene {
  timeline: Timeline;
  /** Each step's cosine to the one before, where known. */
  similarity: readonly (number | null)[];
  view: Span;
  /** Of each chart's plot, in pixels. */
  plotHeight: number;
  theme: ChartTheme;
}

/** Draws what Chart.js has no element for, on top of a chart. */
export type Painter = (pen: Pen, chart: Chart<'line'>) => void;

export const FONT_SIZE = 10;
export const ANSWER_ROW_HEIGHT = 13;
export const ANSWER_ROWS = 2;
const LABEL_GAP = 6;

function pixelOf({ chartArea }: Chart<'line'>, view: Span, x: number): number {
  return chartArea.left + (chartArea.width * (clamp(x, view) - view.from)) / (view.to - view.from);
}

export function paintSymbol(
  pen: Pen,
  symbol: ChartSymbol,
  at: { x: number; y: number; radius: number },
  palette: Palette,
): void {
  pen.beginPath();
  for (const [x, y] of symbol.outline) pen.lineTo(at.x + x * at.radius, at.y + y * at.radius);
  pen.closePath();
  pen.fillStyle = palette[symbol.filled ? symbol.colour : 'background'];
  pen.strokeStyle = palette[symbol.colour];
  pen.lineWidth = 1.1;
  pen.lineJoin = 'round';
  pen.fill();
  pen.stroke();
}

export function bandPainter({ timeline, view, theme: { palette } }: Scene): Painter {
  return (pen, chart) => {
    const { chartArea } = chart;
    pen.textAlign = 'right';
    pen.fillStyle = palette.muted;
    pen.fillText('phase', chartArea.left - LABEL_GAP, BAND.phaseHeight / 2);
    pen.fillText('exits', chartArea.left - LABEL_GAP, BAND.mainRow);

    pen.textAlign = 'center';
    const fill = ({ phase, from, to }: PhaseSpan, top: number, bottom: number) => {
      const left = pixelOf(chart, view, from);
      const width = pixelOf(chart, view, to) - left;
      pen.fillStyle = palette[PHASES[phase].colour];
      pen.globalAlpha = PHASES[phase].opacity;
      if (width > 0) pen.fillRect(left, top, width > 4 ? width - 1 : width, bottom - top);
      pen.globalAlpha = 1;
      return { left, width };
    };
    for (const span of timeline.kinds) fill(span, 0, BAND.kindHeight);
    for (const span of timeline.phases) {
      const { left, width } = fill(span, BAND.kindHeight, BAND.phaseHeight);
      const { label } = PHASES[span.phase];
      if (width < LABEL_GAP || width < pen.measureText(label).width + LABEL_GAP) continue;
      pen.fillStyle = palette.text;
      pen.fillText(label, left + width / 2, (BAND.kindHeight + BAND.phaseHeight) / 2);
    }

    pen.fillStyle = palette[LABELLED.colour];
    timeline.trace.steps.forEach(({ label }, index) => {
      if (!label || !contains(view, index + 1)) return;
      const left = pixelOf(chart, view, index + 0.5);
      const width = pixelOf(chart, view, index + 1.5) - left;
      pen.fillRect(left, BAND.phaseHeight, Math.max(1, width - 1), BAND.labelHeight);
    });

    for (const marker of visibleMarkers(timeline.markers, view, chartArea.width)) {
      const isMinor = marker !== timeline.userCut && !marker.finding?.conditions.length;
      const at = {
        x: pixelOf(chart, view, marker.x),
        y: markerRow(marker),
        radius: isMinor ? 5.5 : 7.5,
      };
      const isTooLate = timeline.stop !== null && marker.x > timeline.stop.x;
      pen.globalAlpha = marker.kind === 'candidate' && (isTooLate || isMinor) ? 0.55 : 1;
      paintSymbol(pen, MARKER_SYMBOLS[marker.kind], at, palette);
    }
  };
}

/** Marks each answer as right or wrong, at the height that `level` gives it. */
export function verdictPainter<Point extends AnswerPoint>(
  { view, theme }: Scene,
  points: readonly Point[],
  level: (point: Point) => number,
): Painter {
  return (pen, chart) => {
    const inView = points.filter((point) => contains(view, point.x));
    const radius = inView.length > chart.chartArea.width / 8 ? 3.2 : 4.6;
    for (const point of inView) {
      const y = chart.scales.y?.getPixelForValue(level(point)) ?? 0;
      const at = { x: pixelOf(chart, view, point.x), y, radius };
      paintSymbol(pen, VERDICT_SYMBOLS[point.verdict], at, theme.palette);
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

  return (pen, chart) => {
    const rows = Array.from({ length: ANSWER_ROWS }, (): Span[] => []);
    const ribbon = ANSWER_ROWS * ANSWER_ROW_HEIGHT + 1;
    pen.textAlign = 'left';
    for (const { point, from, to } of runs) {
      const { sign, colour } = VERDICT_SYMBOLS[point.verdict];
      const start = pixelOf(chart, view, from);
      pen.fillStyle = palette[colour];
      pen.fillRect(start, ribbon, Math.max(1, pixelOf(chart, view, to) - start - 1.5), 2);

      const label = `${sign} ${plainAnswer(point.answer)}`.trim();
      const { width } = pen.measureText(label);
      const left = Math.min(start + 1, chart.width - width - 2);
      const room = { from: left, to: left + width + LABEL_GAP };
      const row = rows.findIndex((taken) =>
        taken.every((other) => other.to <= room.from || room.to <= other.from),
      );
      if (row < 0) continue;
      rows[row]?.push(room);
      pen.fillText(label, left, ribbon - (row + 0.5) * ANSWER_ROW_HEIGHT);
    }
  };
}
