import * as files from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, expect, it, vi } from 'vitest';
import { contentHash } from '../../../src/corpus/hash';
import { Sidecar } from '../../../src/corpus/sidecar';
import { scratchFolder } from '../traces';

vi.mock('node:fs/promises', { spy: true });

const note = (value) => ({ kind: 'note', value });
let source;
let beside;

beforeEach(() => {
  vi.stubEnv('THINKSCOPE_HOME', scratchFolder());
  source = join(scratchFolder({ 'a.jsonl': '' }), 'a.jsonl');
  beside = `${source}.thinkscope-notes`;
});

const failNextOpen = (code) =>
  vi.mocked(files.open).mockRejectedValueOnce(Object.assign(new Error(code), { code }));

it('reads version 1 as it was released', async () => {
  const trace = contentHash({ question: '2+3?', reasoning: 'It is 5.', reply: '5' });
  expect(trace).toBe('cc3519efcc86e2b8000df83624c6acd7');
  await files.writeFile(
    beside,
    `{"version":1,"trace":"${trace}","at":"2027-01-02T10:00:00.000Z","edit":{"kind":"label","start":0,"end":8,"value":"new"}}\n`,
  );
  expect((await Sidecar.open(source)).editsOf(trace)).toEqual([
    { kind: 'label', start: 0, end: 8, value: 'new' },
  ]);
});

it('loses nothing when two windows write at once', async () => {
  const windows = [await Sidecar.open(source), await Sidecar.open(source)];
  await Promise.all(Array.from({ length: 40 }, (_, n) => windows[n % 2].append('t', note(`${n}`))));
  await windows[0].reload();
  expect(new Set(windows[0].editsOf('t').map(({ value }) => value)).size).toBe(40);
  expect(windows[0].problems).toEqual([]);
});

it('goes on after a writer was killed in the middle of a line', async () => {
  await (await Sidecar.open(source)).append('t', note('before'));
  await files.appendFile(beside, '{"version":1,"tra');
  await (await Sidecar.open(source)).append('t', note('after'));
  expect((await Sidecar.open(source)).editsOf('t')).toEqual([note('before'), note('after')]);
});

it("writes to the user's data folder when the file's is read-only, and reads both in order", async () => {
  const sidecar = await Sidecar.open(source);
  await sidecar.append('t', note('1'));
  failNextOpen('EROFS');
  await sidecar.append('t', note('2'));
  await sidecar.append('t', note('3'));
  expect(await files.readFile(beside, 'utf8')).not.toContain('"2"');
  expect((await Sidecar.open(source)).editsOf('t')).toEqual(['1', '2', '3'].map(note));
});

it('says so when an edit could not be saved', async () => {
  const sidecar = await Sidecar.open(source);
  failNextOpen('ENOSPC');
  await expect(sidecar.append('t', note('1'))).rejects.toThrow(/not saved.*ENOSPC/);
  expect(sidecar.editsOf('t')).toEqual([]);
});

it('reports, and keeps, a damaged entry or one of a later version', async () => {
  await files.writeFile(beside, '{"version":2}\noops\n');
  const sidecar = await Sidecar.open(source);
  await sidecar.append('t', note('1'));
  expect(sidecar.problems).toMatchObject([
    { line: 1, message: expect.stringContaining('later') },
    { line: 2 },
  ]);
  expect(await files.readFile(beside, 'utf8')).toMatch(/^\{"version":2\}\n/);
});
