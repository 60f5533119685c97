import { describe, expect, it } from 'vitest';
import { Analyzer } from '../../../src/engine/analyzer';
import { isGrouping } from '../../../src/table/facets';
import { describeFilter, EVERY_ROW, withFilters, type TableQuery } from '../../../src/table/query';
import { traceKey, type Row } from '../../../src/table/row';
import type { TextMatch } from '../../../src/table/row-source';
import { createTableApi, type TableApi } from '../../../src/table/table-api';
import { TracesInMemory } from '../../../src/table/traces-in-memory';
import { readOne } from '../formats/reading';
import { overthought } from '../traces';
import { readCsv, rowsOf, tableOf } from './rows';

const ROWS: Row[] = [
  ...rowsOf(
    { id: 'a10', tokens: 300, redundant: 5, fields: { level: 2 }, note: 'Look here' },
    { id: 'a9', tokens: 100, model: 'n', verdict: 'wrong', correct: false, lostAnswer: true },
    { id: 'b', tokens: 300, steps: 0, verdict: 'unknown', correct: false, fields: { level: 10 } },
  ),
  { key: 3, pending: true },
];
const SEARCH = { text: 'x', regex: false, caseSensitive: false };
const MATCH: TextMatch = {
  ...{ field: 'reasoning', start: 2, end: 3 },
  snippet: { before: 'a ', match: 'x', after: ' b' },
};

const keysOf = (table: TableApi, query: Partial<TableQuery>) =>
  table.page(0, 10, { ...EVERY_ROW, ...query }).rows.map(({ key }) => key);

describe('a query', () => {
  it.each<[TableQuery['filters'], number[]]>([
    [[], [0, 1, 2, 3]],
    [[{ column: 'model', oneOf: ['n'] }], [1]],
    [[{ column: 'correctness', oneOf: ['right', 'no answer'] }], [0, 2]],
    [[{ column: 'lost_answer', oneOf: [true] }], [1]],
    [[{ column: 'tokens', range: [100, 299] }], [1]],
    [[{ column: 'redundant_share', range: [0.5, null] }], [0]],
    [[{ column: 'redundant_share', range: [null, null] }], [0, 1]],
    [[{ column: 'note', contains: 'LOOK' }], [0]],
    [[{ column: 'note', contains: '' }], [0]],
    [[{ column: 'fields.level', oneOf: [null] }], [1]],
    [[{ column: 'fields.constructor', contains: '' }], []],
    [
      [
        { column: 'tokens', range: [300, null] },
        { column: 'fields.level', range: [3, null] },
      ],
      [2],
    ],
  ])('filters by %j', (filters, keys) => {
    expect(keysOf(tableOf(ROWS), { filters })).toEqual(keys);
  });

  it.each([
    ['id', false, [1, 0, 2, 3]],
    ['tokens', true, [0, 2, 1, 3]],
    ['fields.level', false, [0, 2, 1, 3]],
    ['fields.level', true, [2, 0, 1, 3]],
  ] as const)('sorts by %s (descending: %s), with the unknown last', (column, descending, keys) => {
    expect(keysOf(tableOf(ROWS), { sort: { column, descending } })).toEqual(keys);
  });

  it('lists matches as a search finds them, also in records that are not yet scored', () => {
    const matches = new Map([[1, MATCH]]);
    const table = tableOf(ROWS, { search: () => ({ matches, progress: 0.5, done: false }) });
    const query = { ...EVERY_ROW, search: SEARCH };
    expect(table.page(0, 10, query).rows).toEqual([{ ...ROWS[1], match: MATCH }]);
    matches.set(traceKey(3, 1), MATCH);
    expect(keysOf(table, query)).toEqual([1, 3]);
  });

  it('follows the rows as they fill in, and has those of its page scored first', () => {
    let [rows, wanted] = [ROWS, [0]];
    const table = tableOf([], { rows: () => rows, want: (keys) => (wanted = keys) });
    const sort = { column: 'tokens', descending: true } as const;
    expect(table.page(2, 2, { ...EVERY_ROW, sort }).total).toBe(4);
    expect(wanted).toEqual([1, 3]);
    rows = [...ROWS.slice(0, 3), ...rowsOf({ key: 3, tokens: 999 })];
    expect(keysOf(table, { sort })).toEqual([3, 0, 2, 1]);
  });

  it('tells a trace that is filtered out from one that does not exist', () => {
    const table = tableOf(ROWS);
    const query: TableQuery = { ...EVERY_ROW, filters: [{ column: 'model', oneOf: ['m'] }] };
    const counts = { total: 2, all: 4, pending: 1, search: null };
    expect(table.standing(2, query)).toEqual({ ...counts, index: 1, exists: true });
    expect(table.standing(1, query)).toMatchObject({ index: -1, exists: true });
    expect(table.standing(traceKey(3, 2), query).exists).toBe(true);
    expect(table.standing(traceKey(2, 1), query).exists).toBe(false);
  });

  it('keeps one filter for a column, and words it', () => {
    const filters = withFilters(
      [
        { column: 'saved', range: [0, 1] },
        { column: 'model', oneOf: ['m', null] },
      ],
      [
        { column: 'saved', range: [0.125, null] },
        { column: 'tokens', range: [0, 1999] },
      ],
    );
    expect(filters.map(describeFilter)).toEqual([
      'Saved ≥ 12.5%',
      'Model: m or none',
      'Tokens: 0 to 1,999',
    ]);
  });
});

describe('the columns', () => {
  const table = tableOf(
    rowsOf(
      ...Array.from({ length: 20 }, (_, n) => ({
        model: n < 5 ? 'm' : 'n',
        fields: { seed: n % 2, score: n / 2, name: `n${n}`, split: 'test' },
      })),
    ),
  );

  it("offers the filter that suits a field's values", () => {
    expect(table.facet('model').choices).toEqual([
      { value: 'm', count: 5 },
      { value: 'n', count: 15 },
    ]);
    expect(table.facet('fields.seed').kind).toBe('choice');
    expect(table.facet('fields.score')).toMatchObject({ kind: 'number', least: 0, most: 9.5 });
    expect(table.facet('fields.name').kind).toBe('text');
  });

  it('compares by those that part the traces into a few groups', () => {
    expect(
      table
        .columns()
        .filter(isGrouping)
        .map(({ id }) => id),
    ).toEqual(['model', 'fields.seed']);
  });
});

it("lists a question's traces, and joins no two that lack a question", () => {
  const table = tableOf([
    ...rowsOf({}, { questionKey: 2 }, {}, { questionKey: null }, { questionKey: null }),
    { key: 5, pending: true },
  ]);
  const siblings = (key: number) => table.siblings(key, null)?.map((row) => row.key);
  expect([2, 3, 5].map(siblings)).toEqual([[0, 2], [3], undefined]);
});

it('writes CSV in which text stays text, and numbers stay numbers', () => {
  const table = tableOf(
    rowsOf({
      id: '=1+1',
      note: '@sum\n"two", lines',
      saved: { share: -0.25, estimated: true },
      fields: { 'a.b': '-2+3' },
    }),
  );
  const text = table.rowsCsv(EVERY_ROW, ['saved', 'note', 'fields.a.b'], '+file');
  expect(text[0]).toBe('\uFEFF');
  expect(readCsv(text)).toEqual([
    {
      ...{ id: "'=1+1", saved: '-0.25', saved_estimated: 'true', note: `'@sum\n"two", lines` },
      ...{ 'fields.a.b': "'-2+3", scope: "'+file", method: 'method' },
    },
  ]);
});

it("searches a report's traces for text, and decides them again for new thresholds", async () => {
  const analyzer = await Analyzer.load({});
  const traces = [overthought('a'), overthought('b', { question: 'A.c?' })].map(async (record) =>
    analyzer.analyze({ trace: await readOne(record) }),
  );
  const source = new TracesInMemory(await Promise.all(traces));
  const table = createTableApi(source);
  expect(keysOf(table, { search: { ...SEARCH, text: 'a.C' } })).toEqual([1]);
  const pattern = { ...EVERY_ROW, search: { ...SEARCH, regex: true } };
  expect(table.standing(0, pattern).search?.error).toMatch(/regular expression/);

  const exits = { filters: [{ column: 'exit' as const, oneOf: ['none'] }] };
  expect(keysOf(table, exits)).toEqual([]);
  source.setThresholds({ min_step: 999 });
  expect(keysOf(table, exits)).toEqual([0, 1]);
});
