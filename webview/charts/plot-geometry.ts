import { PLOT_MARGIN } from '../../src/charts/chart-frame';
import { clamp, type Span } from '../../src/charts/step-axis';

export function plotWidth(chartWidth: number): number {
  return chartWidth - PLOT_MARGIN.left - PLOT_MARGIN.right;
}

export function pixelAt(position: number, view: Span, chartWidth: number): number {
  const share = (clamp(position, view) - view.from) / (view.to - view.from);
  return PLOT_MARGIN.left + share * plotWidth(chartWidth);
}

export function positionAt(pixel: number, view: Span, chartWidth: number): number {
  const share = (pixel - PLOT_MARGIN.left) / plotWidth(chartWidth);
  return clamp(view.from + share * (view.to - view.from), view);
}
