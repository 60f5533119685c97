import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readRecords } from '../../../src/formats/source';
import { jsonLines, read } from './reading';
import { piped, problemAt, saved, split } from './splitting';

const thought = (n) => `<think>${'So, "a\\b" it is. '.repeat(6000)}</think>${n}`;
const records = Array.from({ length: 14 }, (_, n) => ({
  question: `q ${n}`,
  response: thought(n),
}));
const chat = (n) => [
  { role: 'user', content: `q ${n}` },
  { role: 'assistant', content: `<think>t ${n}</think>r` },
];

it('finds the elements of any array, however it is laid out and cut', async () => {
  const text = fc.string({
    unit: fc.constantFrom(...'"\\\n{}[], a😀'),
    maxLength: 90,
    size: 'max',
  });
  const elements = fc.array(fc.record({ text, more: fc.jsonValue({ maxDepth: 3 }) }), {
    minLength: 1,
  });
  const layouts = fc.constantFrom(
    (value) => JSON.stringify(value),
    (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n'),
    (value) => JSON.stringify(value, null, 1).replace(/^ +/gm, ''),
    (value) => `[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]`,
  );
  await fc.assert(
    fc.asyncProperty(
      elements,
      layouts,
      fc.integer({ min: 1, max: 200 }),
      async (array, write, size) => {
        const { values, problems } = await split(piped('a.json', write(array), size));
        expect([values, problems]).toEqual([JSON.parse(JSON.stringify(array)), []]);
      },
    ),
  );
});

describe('a large object', () => {
  it.each([0, 2])(
    'gives the records it wraps, with offsets and its small fields (indent %i)',
    async (indent) => {
      const wrapper = {
        task: 'sums',
        config: { model: 'm', ids: Array(2000).fill(1) },
        tasks: [{ name: 'a' }],
        results: records,
        reductions: [{ response: 'a summary' }],
      };
      const source = saved('a.json', JSON.stringify(wrapper, null, indent));
      const found = await split(source);
      expect([found.values, found.problems]).toEqual([records, []]);
      const file = readFileSync(source.path);
      for (const { offset, json, shared } of found.records) {
        expect(file.subarray(offset, offset + json.length).equals(json)).toBe(true);
        expect(shared).toEqual({ task: 'sums', config: { model: 'm' }, tasks: [{ name: 'a' }] });
      }
    },
  );

  it('gives its first record without reading to its end', async () => {
    let sent = 0;
    async function* endless() {
      yield Buffer.from('{"run": {"model": "m", "results": [');
      for (; ; sent++) yield Buffer.from(`${JSON.stringify(records[0])},`);
    }
    const reading = readRecords({ name: 'a.json', bytes: endless() });
    expect((await reading.next()).value).toMatchObject({
      line: 1,
      shared: { run: { model: 'm' } },
    });
    await reading.return(undefined);
    expect(sent).toBeLessThan(60);
  });

  it('gives the records of each of its lists', async () => {
    const wrapper = { train: records.slice(0, 12), test: records.slice(12) };
    expect((await split(saved('a.json', wrapper))).values).toEqual(records);
  });

  it.each([
    ['at the top', (table) => table],
    ['further in', (table) => ({ state: { total: 14, cases: table } })],
  ])('keeps the keys of records keyed by id, %s', async (_, wrap) => {
    const table = Object.fromEntries(records.map((record, n) => [`c${n}`, record]));
    const { traces } = await read('a.json', JSON.stringify(wrap(table)));
    expect(traces.map(({ id }) => id)).toEqual(Object.keys(table));
  });

  it('gives records whose fields the user has yet to name', async () => {
    const unknown = Array.from({ length: 12_000 }, (_, n) => ({ n, x: Array(50).fill(0) }));
    expect((await split(saved('a.json', { rows: unknown }))).values).toHaveLength(12_000);
  });

  const long = records.map(({ response }) => response);
  it.each([
    [
      'messages',
      { dialog: long.flatMap((content) => [chat(0)[0], { role: 'assistant', content }]) },
    ],
    ['probes', { probes: long.map((text) => ({ text })), response: 'r' }],
    ['steps', { steps: long }],
    ['choices', { choices: long.map((content) => ({ message: { content } })) }],
    ['content', { content: long.map((text) => ({ type: 'text', text })), role: 'assistant' }],
    ['generations', { question: 'What is it?', samples: long.map((text) => ({ text })) }],
    ['parallel lists', { responses: long, questions: long.map(() => 'q') }],
    ['columns', { response: { ...long }, question: { ...long.map(() => 'q') } }],
  ])('stays one record when it holds %s', async (_, record) => {
    expect((await split(saved('a.json', record))).values).toEqual([record]);
  });
});

it('loses only the broken record of a small wrapper', async () => {
  const results = ['a', 'b', 'c'].map((id) => ({ id, response: '<think>t</think>r' }));
  const text = JSON.stringify({ model: 'm', results }, null, 2).replace('"b"', '"b');
  const { traces, problems } = await read('a.json', text);
  expect(traces).toMatchObject([{ id: 'a', model: 'm' }, { id: 'c' }]);
  expect(problems).toEqual([problemAt(8, /invalid JSON/)]);
});

it('says when a list is cut short between records', async () => {
  const { values, problems } = await split(piped('a.json', '[{"a":1},\n{"a":2},'));
  expect(values).toHaveLength(2);
  expect(problems).toEqual([problemAt(2, /ends before/)]);
});

describe('a conversation is a record', () => {
  it.each([
    ['a.jsonl', jsonLines([chat(1), chat(2)]), [chat(1), chat(2)]],
    ['a.json', JSON.stringify(chat(1), null, 2), [chat(1)]],
    ['Clipboard', JSON.stringify([chat(1), chat(2)]), [chat(1), chat(2)]],
    ['a.json', JSON.stringify({ data: [chat(1), chat(2)] }), [chat(1), chat(2)]],
    ['replies.json', JSON.stringify([chat(1)[1], chat(2)[1]]), [chat(1)[1], chat(2)[1]]],
    [
      'a.jsonl',
      jsonLines([chat(1), chat(2), chat(3)]).replace('t 2</think>r"}]', ''),
      [chat(1), 'broken', chat(3)],
    ],
  ])('case %#', async (name, content, expected) => {
    expect((await split(piped(name, content))).values).toEqual(expected);
  });
});
