import {
  appendFileSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { thinkscope } from '../cli/thinkscope';
import { jsonLines } from '../formats/reading';
import { overthought, scratchFolder } from '../traces';
import { startEngine } from './engine-process';

const distinct = (id) => overthought(id, { question: `${id}: ${overthought(id).question}` });
const many = (count) => Array.from({ length: count }, (_, n) => distinct(`t${n}`));
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

function setUp(records, name = 'a.jsonl') {
  const text = jsonLines(records);
  const folder = scratchFolder({ [name]: name.endsWith('.gz') ? gzipSync(text) : text });
  const home = scratchFolder();
  return { folder, home, path: join(folder, name), engine: startEngine(home) };
}

const cacheSize = (home) =>
  readdirSync(join(home, 'scores')).reduce(
    (sum, name) => sum + statSync(join(home, 'scores', name)).size,
    0,
  );

describe('scoring', () => {
  it.each(['a.jsonl', 'a.jsonl.gz'])(
    'gives %s the rows and traces that the CLI prints',
    async (name) => {
      const { path, engine } = setUp(many(400), name);
      expect(await engine.open(path)).toMatchObject({
        records: 400,
        traces: 400,
        done: true,
        problems: [],
      });
      const { records, stdout } = thinkscope(['analyze', path, '--json']);
      expect(await engine.rows()).toMatchObject(
        records.map(({ id, exit }) => ({ id, exit: exit.kind, saved: exit.saved })),
      );
      expect(await engine.api.trace(1, 399)).toEqual(records[399]);
      // The second run reads the scores that the first one cached.
      expect(thinkscope(['analyze', path, '--json']).stdout).toBe(stdout);
    },
  );

  it('scores only the rows on screen while paused, and resumes', async () => {
    const { path, engine } = setUp(many(3000));
    const finished = engine.open(path);
    await engine.api.pause(1, true);
    await eventually(async () => (await engine.rows(2990, 10)).map(({ id }) => id).at(-1)).toBe(
      't2999',
    );
    expect((await engine.rows(1500, 1))[0]).toEqual({ key: 1500, pending: true });
    await engine.api.pause(1, false);
    expect(await finished).toMatchObject({ scored: 3000, done: true });
  });

  it('takes unchanged records from the cache, and scores appended ones', async () => {
    const { path, home, engine } = setUp(many(100));
    await engine.open(path);
    const [rows, cached] = [await engine.rows(), cacheSize(home)];
    appendFileSync(path, jsonLines([distinct('new')]));

    const again = startEngine(home);
    await again.open(path);
    expect((await again.rows()).slice(0, 100)).toEqual(rows);
    expect(cacheSize(home) / cached).toBeCloseTo(1.01, 2);
  });

  it('decides the rows again when a threshold moves', async () => {
    const { path, engine } = setUp(many(3));
    await engine.open(path);
    await engine.api.setThresholds(1, { min_step: 99 });
    await eventually(async () => (await engine.rows()).map(({ exit }) => exit)).toEqual([
      'none',
      'none',
      'none',
    ]);
  });

  it('opens a folder, naming each row and problem by its file', async () => {
    const { folder, engine } = setUp(many(2));
    writeFileSync(join(folder, 'b.jsonl'), `${jsonLines([distinct('b')])}{"id":`);
    expect((await engine.open(folder)).problems).toMatchObject([{ file: 'b.jsonl', line: 2 }]);
    expect((await engine.rows()).map(({ file, id }) => `${file} ${id}`)).toEqual([
      'a.jsonl t0',
      'a.jsonl t1',
      'b.jsonl b',
    ]);
  });

  it('still shows a file that was deleted while open', async () => {
    const { path, engine } = setUp(many(3));
    await engine.open(path);
    rmSync(path);
    expect((await engine.api.trace(1, 2)).id).toBe('t2');
  });

  it('names a faulty setting, and loads no model in an untrusted workspace', async () => {
    const { path, engine } = setUp(many(1));
    expect((await engine.open(path, { window: 0 })).problems[0].message).toMatch(
      /thinkscope\.window/,
    );
    expect((await engine.open(path, { detector: 'embedding' })).problems[0].message).toMatch(
      /untrusted/,
    );
  });
});

describe('annotations', () => {
  async function annotated() {
    const context = setUp(many(3));
    const { engine, path } = context;
    await engine.open(path);
    const { start, end } = (await engine.api.trace(1, 1)).steps[4];
    await engine.api.annotate(1, 1, { kind: 'label', start, end, value: 'new' });
    const made = await engine.api.annotate(1, 1, { kind: 'verdict', value: 'wrong' });
    return { ...context, made };
  }

  it('reach the row, can be undone, and leave the file as it was', async () => {
    const { engine, path, made } = await annotated();
    await eventually(async () => (await engine.rows())[1]).toMatchObject({
      verdict: 'wrong',
      labels: 1,
    });
    await engine.api.amend(1, made.anchor, made.inverse);
    await eventually(async () => (await engine.rows())[1]).toMatchObject({
      verdict: 'right',
      labels: 1,
    });
    expect(readFileSync(path, 'utf8')).toBe(jsonLines(many(3)));
  });

  it('survive a killed process and a reordered, longer file, and reach the CLI and its exports', async () => {
    const { engine, path, folder } = await annotated();
    engine.child.kill('SIGKILL');
    writeFileSync(path, jsonLines([distinct('new'), ...many(3).reverse()]));

    const { records, stdout } = thinkscope(['analyze', path, '--json']);
    expect(records.map(({ verdict }) => verdict)).toEqual(['right', 'right', 'wrong', 'right']);
    expect(records[2]).toMatchObject({ id: 't1', annotations: { graded_verdict: 'right' } });
    expect(records[2].steps[4].label).toBe('new');

    thinkscope(['export', 'annotated', path, '--out', join(folder, 'out')]);
    expect(thinkscope(['analyze', join(folder, 'out'), '--json']).stdout).toBe(stdout);
  });

  it('appear in a second window on the same file', async () => {
    const { engine, path, home } = await annotated();
    const other = startEngine(home);
    await other.open(path);
    expect((await other.api.trace(1, 1)).verdict).toBe('wrong');
    await engine.api.annotate(1, 2, { kind: 'note', value: 'look here' });
    await eventually(async () => (await other.rows())[2].note).toBe('look here');
  });
});

it('finds a linked trace by its id after it has moved', async () => {
  const { path, engine } = setUp(many(3));
  await engine.open(path);
  expect(
    await Promise.all(
      [
        ['t2', 2],
        ['t2', 0],
        ['t9', 77],
      ].map((link) => engine.api.findTrace(1, ...link)),
    ),
  ).toEqual([2, 2, null]);
});

it('says what an export had to leave out', async () => {
  const { path, folder, engine } = setUp([distinct('a'), { id: 'no thinking' }]);
  await engine.open(path);
  const request = { source: 1, kind: 'annotated', thresholds: {}, options: {} };
  const { headline } = await engine.api.writeExport(7, request, join(folder, 'out'));
  expect(headline).toMatch(/^1 annotated trace; 1 record could not be read \(no reasoning/);
});

it('writes nothing when an export is cancelled', async () => {
  const { path, folder, engine } = setUp(many(2000));
  void engine.open(path);
  const request = { source: 1, kind: 'annotated', thresholds: {}, options: {} };
  const writing = engine.api.writeExport(7, request, join(folder, 'out'));
  await engine.api.cancel(7);
  await expect(writing).rejects.toThrow();
  expect(readdirSync(join(folder, 'out'))).toEqual([]);
});
