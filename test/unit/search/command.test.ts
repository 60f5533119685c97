import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { thinkscope } from '../cli/thinkscope';

const folder = mkdtempSync(join(tmpdir(), 'thinkscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const search = (text, ...rest) => thinkscope(['search', '--json', text, ...rest]);
const ids = (...args) => search(...args).records.map(({ id }) => id);

const PARAGRAPH = 'We add the two numbers, and then we carry the one to the next column. '.repeat(
  5,
);
const TRACES = [
  { id: 'walrus', question: 'Café?', note: 'walrus', response: '<think>So.\nwait</think>"5"' },
  { id: 'b', question: '2+3?', reasoning: `${PARAGRAPH}\n\nWait, a 😀 \\frac. ${PARAGRAPH}` },
];
const ascii = (text) =>
  text.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const small = file('small.jsonl', ascii(lines(TRACES)));

describe('thinkscope search', () => {
  it('names the trace, its line and the step', () => {
    const { status, records } = search('WAIT, a', small);
    expect(status).toBe(0);
    expect(records).toMatchObject([{ id: 'b', file: small, line: 2, field: 'reasoning', step: 2 }]);
    expect(thinkscope(['search', 'café', small]).stdout).toBe(
      `${small}:1  walrus  question: Café?\n`,
    );
  });

  it.each([
    ['😀 \\FRAC', ['b']],
    ['.\nwait', ['walrus']],
    ['"5"', ['walrus']],
    ['nwait', []],
    ['walrus', []],
    ['u00e9', []],
    ['think', []],
  ])('searches the decoded text alone for %j', (text, expected) => {
    const { status, records } = search(text, small);
    expect([status, records.map(({ id }) => id)]).toEqual([0, expected]);
  });

  it('takes patterns, case and a field mapping', () => {
    expect(ids('^w\\w+,', small, '--regex')).toEqual(['b']);
    expect(ids(`${'('.repeat(900)}wait,${')'.repeat(900)}`, small, '--regex')).toEqual(['b']);
    expect(ids('wait', small, '--case-sensitive')).toEqual(['walrus']);
    expect(ids('walrus', small, '--field', 'question=note')).toEqual(['walrus']);
  });

  it('numbers a step as analyze does, to the short last one', () => {
    const paragraphs = Array.from(
      { length: 12 },
      (_, n) => `${PARAGRAPH.slice(0, 60 * (n % 5))}Mark${n}.`,
    );
    const path = file('steps.jsonl', lines([{ reasoning: paragraphs.join('\n\n') }]));
    const [{ steps }] = thinkscope(['analyze', '--json', path]).records;
    for (const mark of ['Mark0.', 'Mark7.', 'Mark11.'])
      expect(search(mark, path).records[0].step).toBe(
        steps.findIndex(({ text }) => text.includes(mark)) + 1,
      );
  });

  it('reads folders, other containers and standard input, in order', () => {
    mkdirSync(join(folder, 'run'));
    file('run/a.json', JSON.stringify(TRACES, null, 2));
    file('run/b.jsonl.gz', gzipSync(lines(TRACES.slice(1))));
    file('run/c.csv', 'id,reasoning\nc1,Go.\nc2,"Now, wait."\n');
    const input = lines([{ id: 'piped', reasoning: 'Wait.' }]);
    const { records } = thinkscope(['search', '--json', 'wait', join(folder, 'run'), '-'], {
      input,
    });
    expect(records.map(({ id }) => id)).toEqual(['walrus', 'b', 'b', 'c2', 'piped']);
  });

  it('numbers lines and records across the ranges of a large file', () => {
    const records = Array.from({ length: 1500 }, (_, index) => ({
      reasoning: PARAGRAPH.repeat(index === 700 ? 15_000 : 20) + (index % 100 ? '' : 'A needle.'),
    }));
    const large = file(
      'large.jsonl',
      `${lines(records).replaceAll('\n', '\n\n')}{"reasoning": "cut`,
    );
    const { status, stderr, records: found } = search('needle', large);
    expect(found.map(({ id, line }) => [id, line])).toEqual(
      Array.from({ length: 15 }, (_, n) => [String(100 * n + 1), 200 * n + 1]),
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining('line 3001: invalid JSON')]);
  });

  it('reports a record past the size limit and goes on', () => {
    const huge = { reasoning: 'x'.repeat(70 * 1024 * 1024) };
    const { stderr, records } = search(
      'wait',
      file('huge.jsonl', lines([TRACES[0], huge, TRACES[1]])),
    );
    expect(stderr).toContain('line 2: the record is over the limit');
    expect(records.map(({ line }) => line)).toEqual([1, 3]);
  });

  it('reports what it cannot read, and searches the rest', () => {
    const broken = file('broken.jsonl', `${lines([TRACES[0]])}{"reasoning": wait}\n`);
    const other = file('other.jsonl', lines([{ price: 1 }, { price: 2 }]));
    const { status, stderr, records } = search('wait', join(folder, 'absent'), broken, other);
    expect([status, records.length]).toEqual([1, 1]);
    expect(stderr).toMatch(
      /no such file[^]*broken.jsonl: line 2: invalid JSON[^]*other.jsonl: line 1/,
    );
  });

  it('refuses a bad pattern or an empty text as wrong usage', () => {
    expect(search('(', small, '--regex')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('invalid'),
    });
    expect(search('', small).status).toBe(2);
  });

  it('stops a pattern that runs away', () => {
    const slow = file('slow.jsonl', lines([{ reasoning: `${'a'.repeat(80)}!` }]));
    const { status, stderr } = search('^(a+)+$', slow, '--regex');
    expect([status, stderr]).toEqual([1, expect.stringContaining('over 3 s on one trace')]);
  });
});
