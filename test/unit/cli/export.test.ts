import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { jsonLines } from '../formats/reading';
import { overthought, scratchFolder } from '../traces';
import { thinkscope } from './thinkscope';

function workspace(records = [overthought('a'), overthought('b')], name = 'in.jsonl') {
  const cwd = scratchFolder({ [name]: jsonLines(records) });
  return {
    cwd,
    run: (...args) => thinkscope(args, { cwd }),
    output: (file) => readFileSync(join(cwd, 'out', file), 'utf8'),
  };
}

it('writes what analyze prints, for a file or one trace', () => {
  const { run, output } = workspace();
  const { stdout, records } = run('analyze', 'in.jsonl', '--json');
  expect(run('export', 'annotated', 'in.jsonl', '--out', 'out').status).toBe(0);
  expect(output('traces.thinkscope.jsonl')).toBe(stdout);
  run('export', 'annotated', 'in.jsonl', '--out', 'out', '--trace', 'b');
  expect(output('traces.thinkscope.jsonl')).toBe(jsonLines([records[1]]));
});

it('writes a row per step, in which text never becomes a formula', () => {
  const { run, output } = workspace([
    overthought('a'),
    { id: '=1+1', steps: ['@SUM(A1)', '-2, "x"\ny'] },
  ]);
  run('export', 'steps', 'in.jsonl', '--out', 'out');
  const rows = parse(output('steps.csv'), { bom: true, columns: true });
  expect(rows).toHaveLength(17);
  expect(rows[9]).toMatchObject({
    step: '10',
    exit: 'verified',
    kept: 'true',
    probe_answer: '154',
  });
  expect(rows[10]).toMatchObject({
    exit: '',
    kept: 'false',
    method: expect.stringContaining('builtin'),
  });
  expect(rows.slice(15)).toMatchObject([
    { trace_id: "'=1+1", text: "'@SUM(A1)" },
    { text: `'-2, "x"\ny` },
  ]);
});

it('writes one page that holds the traces as data', () => {
  const { run, output } = workspace([overthought('</script><b>')], 'a&b.jsonl');
  run('export', 'html', 'a&b.jsonl', '--out', 'out');
  const page = output('report.html');
  const [, data] = /id="traces" data-name="a&amp;b.jsonl">([^<]+)</.exec(page);
  expect(gunzipSync(Buffer.from(data, 'base64')).toString()).toBe(
    run('analyze', 'a&b.jsonl', '--json').stdout,
  );
  expect(page).toContain("default-src 'none'");
});

it('previews DAIS records without writing them', () => {
  const { run, cwd } = workspace();
  const { status, stdout } = run('export', 'dais', 'in.jsonl', '--out', 'out', '--preview');
  expect([status, existsSync(join(cwd, 'out'))]).toEqual([0, false]);
  expect(stdout).toMatch(/Record 1[^]+stage: +final/);
});

it('sets an older train.jsonl aside, with its manifest, when nothing survives', () => {
  const { run, output, cwd } = workspace([overthought('a'), overthought('b', { gold: '7' })]);
  run('export', 'dais', 'in.jsonl', '--out', 'out');
  const older = [output('train.jsonl'), output('manifest.json')];
  const { stdout } = run('export', 'dais', 'in.jsonl', '--out', 'out', '--trace', 'b');
  expect(stdout).toContain('is now train.jsonl.1.bak');
  expect(existsSync(join(cwd, 'out/train.jsonl'))).toBe(false);
  expect([output('train.jsonl.1.bak'), output('manifest.json.1.bak')]).toEqual(older);
  expect(JSON.parse(output('manifest.json')).counts.records).toBe(0);
});

it('replaces its own earlier output, but keeps a file that someone else wrote or edited', () => {
  const { run, output, cwd } = workspace();
  const again = () => run('export', 'steps', 'in.jsonl', '--out', 'out');
  again();
  again();
  expect(readdirSync(join(cwd, 'out')).filter((name) => !name.startsWith('.'))).toEqual([
    'steps.csv',
  ]);
  writeFileSync(join(cwd, 'out/steps.csv'), 'my notes');
  expect(again().stdout).toContain('steps.csv.1.bak');
  expect(output('steps.csv.1.bak')).toBe('my notes');
});

it('leaves the earlier output when the export fails', () => {
  const { run, output, cwd } = workspace();
  run('export', 'steps', 'in.jsonl', '--out', 'out');
  const [table, files] = [output('steps.csv'), readdirSync(join(cwd, 'out'))];
  const { status, stderr } = run('export', 'steps', 'in.jsonl', '--out', 'out', '--trace', 'z');
  expect([status, stderr]).toEqual([1, 'thinkscope: no trace has the id "z"\n']);
  expect([output('steps.csv'), readdirSync(join(cwd, 'out'))]).toEqual([table, files]);
});

it('never writes over an input that is named by its folder, and never reads its own export', () => {
  const { run, output } = workspace();
  run('export', 'annotated', '.', '--out', 'out');
  const first = output('traces.thinkscope.jsonl');
  run('export', 'annotated', '.', '--out', 'out');
  expect(run('export', 'annotated', 'out', '--out', 'out', '--trace', 'a').stderr).toContain(
    'its own input',
  );
  expect(output('traces.thinkscope.jsonl')).toBe(first);
});

it('never writes over its input', () => {
  const { run, cwd } = workspace([overthought('a')], 'traces.thinkscope.jsonl');
  const { status, stderr } = run('export', 'annotated', 'traces.thinkscope.jsonl', '--out', '.');
  expect([status, stderr]).toEqual([1, expect.stringContaining('its own input')]);
  expect(readFileSync(join(cwd, 'traces.thinkscope.jsonl'), 'utf8')).toBe(
    jsonLines([overthought('a')]),
  );
});
