import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { reportConnection } from '../../../webview/report-host';
import { settling } from '../charts/annotated';

const packed = (traces) =>
  gzipSync(traces.map((trace) => `${JSON.stringify(trace)}\n`).join('')).toString('base64');

test('a report serves its traces whole, however the stream divides them', async () => {
  const traces = [settling({ reply: '七😀'.repeat(100_000) }), settling({ id: 'second' })];
  const { host } = reportConnection('runs.jsonl', packed(traces));
  expect(await host.ready()).toMatchObject({ source: { name: 'runs.jsonl', traces: 2 } });
  expect([await host.trace(0), await host.trace(1)]).toEqual(traces);
});

test('its rows follow the thresholds', async () => {
  const { host } = reportConnection('a', packed([settling()]));
  expect((await host.table('page', 0, 1)).rows).toMatchObject([{ exit: 'verified' }]);
  await host.select({ trace: 0, thresholds: { confidence: 1 } });
  expect((await host.table('page', 0, 1)).rows).toMatchObject([{ exit: 'none' }]);
});

test('a report that was cut short says so', async () => {
  const { host } = reportConnection('a', packed([settling()]).slice(0, 200));
  await expect(host.ready()).rejects.toThrow(/damaged/);
});
