import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { MAX_RECORD_BYTES } from '../../../src/formats/limits';
import { readSource } from '../../../src/formats/read';
import { jsonLines, read } from './reading';

const records = ['a', 'b', 'c'].map((id) => ({
  id,
  question: `Is "${id}" in {[,\\`,
  response: `<think>汉 😀 ${id} }]</think>yes`,
  meta: { tags: [{ id }] },
}));
const lines = jsonLines(records);
const pretty = JSON.stringify(records, null, 2);
const ids = ({ traces }) => traces.map(({ id }) => id).join('');

describe('the same traces, however they were saved', () => {
  it.each([
    ['a.jsonl.gz', gzipSync(lines)],
    ['gzip without its extension.jsonl', gzipSync(lines)],
    [
      'two gzip members.jsonl.gz',
      Buffer.concat([gzipSync(lines.slice(0, 50)), gzipSync(lines.slice(50))]),
    ],
    ['windows.jsonl', `\uFEFF${lines.replaceAll('\n', '\r\n')}`],
    ['powershell.jsonl', Buffer.from(`\uFEFF${lines}`, 'utf16le')],
    ['blank lines.jsonl', `\n${lines.replaceAll('\n', '\n \n').trimEnd()}`],
    ['lines.json', lines],
    ['lines.txt', lines],
    ['array.json', JSON.stringify(records)],
    ['array.jsonl', pretty],
    ['unindented.json', pretty.replace(/^ +/gm, '')],
    ['jq.jsonl', records.map((record) => JSON.stringify(record, null, 2)).join('\n')],
    ['wrapped.json', JSON.stringify({ version: 1, results: records }, null, 1)],
  ])('%s', async (name, content) => {
    const clean = await read('clean.jsonl', lines);
    expect(ids(clean)).toBe('abc');
    for (const chunkSize of [1, 7, 1 << 20])
      expect(await read(name, content, chunkSize)).toEqual(clean);
  });

  it('text with Windows line ends', async () => {
    const text = 'Question: 3+4?\n<think>\nadd\n\nthem\n</think>\n7';
    const clean = await read('a.md', text);
    expect(clean.traces).toMatchObject([
      { question: '3+4?', reasoning: 'add\n\nthem', reply: '7' },
    ]);
    expect(await read('a.txt', `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(clean);
  });

  it('text that starts with a bracket', async () => {
    expect((await read('Clipboard', '[THINK]a[/THINK]7')).traces[0].reasoning).toBe('a');
  });

  it("Python's NaN, and integers too long for a number", async () => {
    const line =
      '{"id": 12345678901234567890, "score": NaN, "response": "NaN 12345678901234567890"}';
    expect((await read('a.jsonl', line)).traces).toMatchObject([
      {
        id: '12345678901234567890',
        reasoning: 'NaN 12345678901234567890',
        fields: { score: null },
      },
    ]);
  });
});

describe('a bad record is named by its line, and the rest opens', () => {
  const [a, b, c] = lines.split('\n');
  it.each([
    ['a broken line', 'a.jsonl', [a, b.slice(0, 30), c].join('\n'), 'ac', 2, /invalid JSON/],
    ['a broken first line', 'a.jsonl', ['oops', b, c].join('\n'), 'bc', 1, /invalid JSON/],
    ['a half-written last line', 'a.jsonl', lines.slice(0, -9), 'ab', 3, /invalid JSON/],
    ['no reasoning', 'a.jsonl', [a, '{"x":1}', c].join('\n'), 'ac', 2, /no reasoning.*x/],
    ['a number', 'a.jsonl', [a, '', '42', c].join('\n'), 'ac', 3, /must be an object/],
    [
      'Latin-1',
      'a.jsonl',
      Buffer.concat([Buffer.from('{"text":"é"}\n', 'latin1'), Buffer.from(b)]),
      'b',
      1,
      /UTF-8/,
    ],
    [
      'a stray quote in an array',
      'a.json',
      pretty.replace('"id": "b"', '"id": "b'),
      'ac',
      14,
      /invalid JSON/,
    ],
    [
      'an unclosed element',
      'a.json',
      `[\n${a},\n${b.slice(0, -2)},\n${c}\n]`,
      'ac',
      3,
      /invalid JSON/,
    ],
    ['an array cut short', 'a.json', pretty.slice(0, -30), 'ab', 26, /invalid JSON/],
    ['null in an array', 'a.json', `[${a},null,${c}]`, 'ac', 1, /must be an object/],
  ])('%s', async (_, name, content, readIds, line, cause) => {
    const found = await read(name, content);
    expect(ids(found)).toBe(readIds);
    expect(found.problems).toEqual([{ line, message: expect.stringMatching(cause) }]);
  });

  it('a record over the limit', async () => {
    const found = await read('a.jsonl', `{"text":"${'x'.repeat(MAX_RECORD_BYTES)}"}\n${b}`);
    expect(ids(found)).toBe('b');
    expect(found.problems).toEqual([{ line: 1, message: expect.stringContaining('64 MB') }]);
  });

  it('gzip that is cut short', async () => {
    const many = Array.from({ length: 400 }, (_, id) => ({
      id,
      text: `${Math.sin(id)}`.repeat(9),
    }));
    const found = await read('a.jsonl.gz', gzipSync(jsonLines(many)).subarray(0, -200));
    expect(found.traces.length).toBeGreaterThan(300);
    expect(found.problems).toEqual([{ line: null, message: expect.stringContaining('cut short') }]);
  });
});

it.each([
  ['empty.jsonl', '', /no traces/],
  ['empty.json', '[]', /no traces/],
  ['image.png', Buffer.from([0x89, 0x50, 0, 0, 1]), /binary/],
])('says why %s cannot be read', async (name, content, cause) => {
  expect(await read(name, content)).toEqual({
    traces: [],
    problems: [{ line: null, message: expect.stringMatching(cause) }],
  });
});

it('says when a file is missing', async () => {
  const { value } = await readSource({ path: 'no-such-file.jsonl' }).next();
  expect(value).toEqual({ problem: { line: null, message: 'no such file or directory' } });
});
