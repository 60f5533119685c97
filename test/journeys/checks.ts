import type { Locator } from 'playwright-core';
import { expect } from 'vitest';
import type { Colour } from '../../src/charts/palette';
import type { ViewerPage } from '../../scripts/vscode/viewer-page';

/** An element's text, with matchers that wait for it. */
export function expectText(element: Locator) {
  return expect.poll(async () => (await element.allInnerTexts()).join('\n'));
}

/** How many pixel columns of a chart hold one of these colours of the current theme. */
export function paintedColumns(chart: Locator, ...colours: Colour[]): Promise<number> {
  return chart.evaluate((canvas: HTMLCanvasElement, names) => {
    const swatch = new OffscreenCanvas(1, 1).getContext('2d')!;
    const wanted = names.map((name) => {
      swatch.fillStyle = getComputedStyle(canvas).getPropertyValue(`--${name}`);
      swatch.fillRect(0, 0, 1, 1);
      return [...swatch.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    });
    const { data, width } = canvas
      .getContext('2d')!
      .getImageData(0, 0, canvas.width, canvas.height);
    const columns = new Set<number>();
    for (let at = 0; at < data.length; at += 4) {
      const matches = wanted.some((rgb) => rgb.every((c, i) => Math.abs(c - data[at + i]!) < 10));
      if (matches && data[at + 3]! > 80) columns.add((at / 4) % width);
    }
    return columns.size;
  }, colours);
}

/** A line crosses most of a chart; a few answers' dots are still wider than the exit's rule. */
export const LINE_COLUMNS = 150;
const DOT_COLUMNS = 10;

export async function expectCurves(viewer: ViewerPage): Promise<void> {
  await expect
    .poll(() => paintedColumns(viewer.chart('redundancy'), 'blue'))
    .toBeGreaterThan(LINE_COLUMNS);
  for (const name of ['confidence', 'consistency'] as const) {
    await expect
      .poll(() => paintedColumns(viewer.chart(name), 'green', 'red'))
      .toBeGreaterThan(DOT_COLUMNS);
  }
}

export async function expectVerifiedExit(viewer: ViewerPage): Promise<void> {
  await expectText(viewer.headline).toMatch(/^Verified exit/);
  await expect.poll(() => viewer.markers('candidate').count()).toBeGreaterThan(0);
  await viewer.markers('verified').hover();
  await expectText(viewer.markerExplanation).toMatch(/confidence/i);
}
