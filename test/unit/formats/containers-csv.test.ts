import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { describe, expect, it } from 'vitest';
import { MAX_COLUMNS, MAX_RECORD_BYTES } from '../../../src/formats/limits';
import { piped, problemAt, split } from './splitting';

const rows = ['a', 'b', 'c', 'd'].map((id) => ({
  id,
  question: 'Is it "à"; or\tnot?',
  response: `<think>汉 😀 ${id}\n\nx, y, z\nso</think>yes`,
}));
const write = (options = {}, table = rows) => stringify(table, { header: true, ...options });
const clean = write();

describe('the same rows, however they were saved', () => {
  it.each([
    ['a.csv', clean],
    ['semicolons.csv', write({ delimiter: ';' })],
    ['a.tsv.gz', gzipSync(write({ delimiter: '\t' }))],
    ['windows.csv', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['old Mac.csv', clean.replaceAll('\n', '\r')],
    ['declared.csv', `sep=;\n${write({ delimiter: ';', quoted: true })}`],
    ['titles.csv', `Run 7,,\nExported:,Monday,\n,,\n\n${clean}`],
    ['empty rows.csv', clean.replaceAll('yes"\n', 'yes"\n\n,,\n')],
    ['no last line end.csv', clean.trimEnd()],
    ['joined.csv', write({}, rows.slice(0, 2)) + write({}, rows.slice(2))],
    ['empty column.csv', write({ record_delimiter: ',\n', quoted_match: /\n/ })],
    ['spaces.csv', write({ delimiter: ', ', quoted: true })],
    ['Clipboard', write({ delimiter: '\t' })],
  ])('%s', async (name, content) => {
    for (const size of [1, 1 << 16]) {
      const { values, problems } = await split(piped(name, content, size));
      expect([values, problems]).toEqual([rows, []]);
    }
  });
});

it('reads long cells, and gives each row its line', async () => {
  const long = rows.map((row) => ({ ...row, response: 'a "b"\n'.repeat(30_000) }));
  const { values, records } = await split(piped('a.csv', write({}, long)));
  expect(values).toEqual(long);
  expect(records.map(({ line }) => line)).toEqual([2, 30_003, 60_004, 90_005]);
});

it('keeps a stray zero byte in a cell', async () => {
  const { values } = await split(piped('a.csv', clean.replace('so<', 's\0<')));
  expect(values.map(({ response }) => response.includes('\0'))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

it('keeps columns whose names repeat or are missing', async () => {
  const { values } = await split(piped('a.csv', ',text,text\n0,a,b\n'));
  expect(values).toEqual([{ 'column 1': '0', text: 'a', 'text (2)': 'b' }]);
});

it('keeps the quotes of a writer that only joins cells', async () => {
  const { values } = await split(piped('a.tsv', 'id\ttext\n1\ta 5" pipe\n2\t"Hi" he said\n'));
  expect(values.map(({ text }) => text)).toEqual(['a 5" pipe', '"Hi" he said']);
});

it.each([
  ['an unclosed quote', clean.replace('yes"\nc', 'yes\nc'), 'acd', 6, /quote.*lines 6 to 9/],
  ['a cell too many', clean.replace('\nb,', '\nb,b,'), 'acd', 6, /4 cells, but the header has 3/],
  ['a cell too few', clean.replace('\nb,', '\n'), 'acd', 6, /2 cells/],
  ['a half-written last row', clean.slice(0, -5), 'abc', 14, /quote is not closed/],
])('%s costs only its row', async (_, content, ids, line, cause) => {
  const { values, problems } = await split(piped('a.csv', content));
  expect(values.map(({ id }) => id).join('')).toBe(ids);
  expect(problems).toEqual([problemAt(line, cause)]);
});

it('skips a row over the limit', async () => {
  const content = `id,text\na,${'x'.repeat(MAX_RECORD_BYTES + 1)}\nb,y\n`;
  const { values, problems } = await split(piped('a.csv', content));
  expect([values, problems]).toEqual([[{ id: 'b', text: 'y' }], [problemAt(2, /64 MB/)]]);
});

it.each([
  [write({ header: false }), /no header/],
  [`${'a,'.repeat(MAX_COLUMNS)}a\n`, /10,000 columns/],
  ['id,response\n', /no traces/],
])('says why a table cannot be read (%#)', async (content, cause) => {
  expect((await split(piped('a.csv', content))).problems).toEqual([problemAt(null, cause)]);
});

it.each([
  'First, question, then the response, as ever.\nWell, yes, no, maybe.',
  'Okay, so\nquestion,response\na,b',
  'question | response\n--- | ---\na | b',
])('takes no prose for a table (%#)', async (text) => {
  expect((await split({ name: 'Clipboard', text })).values).toEqual([text]);
});
