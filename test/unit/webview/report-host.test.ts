import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { reportHost } from '../../../webview/report-host';
import { filterRows } from '../../../webview/source/filter-rows';
import { settling } from '../charts/annotated';

const packed = (traces) =>
  gzipSync(traces.map((trace) => `${JSON.stringify(trace)}\n`).join('')).toString('base64');

test('a report serves its traces whole, however the stream divides them', async () => {
  const traces = [settling({ reply: '七😀'.repeat(100_000) }), settling({ id: 'second' })];
  const host = reportHost('runs.jsonl', packed(traces));
  expect(await host.ready()).toMatchObject({ source: { name: 'runs.jsonl', traces: 2 } });
  expect([await host.trace(0), await host.trace(1)]).toEqual(traces);
});

test('its rows follow the thresholds and the filter', async () => {
  const host = reportHost('a', packed([settling(), settling({ id: 'Other', verdict: 'wrong' })]));
  const rows = await host.rows(0, {});
  expect(filterRows(rows, 'WRONG other verified').map(({ id }) => id)).toEqual(['Other']);
  expect(filterRows(rows, '.*')).toEqual([]);
  expect(await host.rows(1, { confidence: 1 })).toMatchObject([{ index: 1, exit: 'none' }]);
});

test('a report that was cut short says so', async () => {
  const host = reportHost('a', packed([settling()]).slice(0, 200));
  await expect(host.ready()).rejects.toThrow(/damaged/);
});
