import { expect, test } from 'vitest';
import { PAPER_PALETTE } from '../../../src/charts/palette';
import { chartImageExporter } from '../../../src/exports/chart-image';
import { probeAtStep } from '../exit/synthetic';
import { annotated, settling } from './annotated';

async function exported(...traces) {
  const run = chartImageExporter.run(traces, {});
  const files = [];
  for (let turn = await run.next(); ; turn = await run.next()) {
    if (turn.done) return { files, summary: turn.value };
    files.push(turn.value);
  }
}

const wordsOf = (svg) =>
  [...svg.matchAll(/<text [^>]*>([^<]*)</g)].map(([, text]) => text).join(' ');

test('an image has the headline, the legend and the method', async () => {
  const { files } = await exported(settling());
  const words = wordsOf(files[0].data);
  for (const part of ['Verified exit after step 4 of 8', 'confidence alone', '✗ 8', '✓ 7']) {
    expect(words).toContain(part);
  }
  expect(words).toMatch(/builtin.*puma.*0\.98/);
});

test('the redundancy curve has a point for each step, higher for a higher score', async () => {
  const { files } = await exported(annotated([0.2, 0.9, 0.4]));
  const curve = new RegExp(
    `d="([^"]*L[^"]*L[^"]*)" fill="none" stroke="${PAPER_PALETTE.blue}"`,
    'i',
  );
  const points = [...new Set(curve.exec(files[0].data)[1].slice(1).split('L'))];
  const [first, second, third, ...rest] = points.map((point) => Number(point.split(' ')[1]));
  expect(rest).toEqual([]);
  expect((first - third) / (first - second)).toBeCloseTo(2 / 7, 2);
});

test('names are safe and distinct, and a trace without steps is counted', async () => {
  const twin = settling({ id: '../a/b' });
  const { files, summary } = await exported(twin, annotated([]), twin);
  expect(files.map(({ file }) => file)).toEqual(['a-b.svg', 'a-b-2.svg']);
  expect(summary).toEqual({ headline: '2 charts', details: ['1 trace had no steps to draw'] });
});

test('text from the trace stays text', async () => {
  const hostile = '</text><script>\u0000\ud800&"';
  const probes = [probeAtStep(1, hostile, 0.5)];
  const trace = annotated([0.1, 0.9], { id: hostile, model: hostile, embedder: hostile, probes });
  const { data } = (await exported(trace)).files[0];
  const tags = new Set([...data.matchAll(/<(\w+)/g)].map(([, tag]) => tag));
  expect([...tags].sort()).toEqual(['clipPath', 'g', 'path', 'rect', 'svg', 'text', 'title']);
  expect(data).toContain('&lt;script&gt;');
  expect(data).not.toContain('\u0000');
  expect(data.isWellFormed()).toBe(true);
  expect(data.split('<g ').length).toBe(data.split('</g>').length);
});
