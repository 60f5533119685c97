import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { loadReading } from '../../../src/formats/options';
import { jsonLines } from './reading';
import { traceOf, tracesOf } from './record-reading';

const response = '<think>add</think>The answer is 8.';

describe("a record's gold answer", () => {
  it.each([
    [{ response, answer: '3 + 4 = <<3+4=7>>7\n#### 7' }, '7'],
    [{ response, solution: 'Adding gives $\\boxed{\\frac{14}{2}}$.' }, '\\frac{14}{2}'],
    [{ response, reward_model: { ground_truth: '7' } }, '7'],
    [{ response, answer: '8', expected: '7' }, '7'],
    [{ response, answer: '7', correct: false }, '7'],
    [{ response, gold: '[1, 2]' }, '[1, 2]'],
    [{ reasoning: 'add', model_answer: '8', answer: '7' }, '7'],
    [{ reasoning: 'add', solution: 'So \\boxed{8}', answer: '7' }, '7'],
    [{ response, answer: '8', gold: null }, null],
    [{ response, answer: '8', correct: 'False' }, null],
    [{ response, label: true }, null],
    [{ response, answer: 'One adds the numbers with care. '.repeat(9) }, null],
    [{ response, choices: ['six', 'seven'], answer: 1 }, null],
    [{ reasoning: 'add', answer: '8' }, null],
    [{ reasoning: 'add', solution: 'So \\boxed{8}' }, null],
  ])('of %j is %j', (record, gold) => {
    expect(traceOf(record).gold).toBe(gold);
  });

  it('leaves the worked solution among the fields', () => {
    expect(traceOf({ response, answer: 'Add.\n#### 7' }).fields).toEqual({
      answer: 'Add.\n#### 7',
    });
  });

  it('is not a trace', () => {
    expect(() => traceOf({ question: 'Q', answer: 'Add the two numbers.\n#### 7' })).toThrow(
      /no reasoning/,
    );
  });

  it("may be the user's choice", () => {
    const record = { reasoning: 'add', answer: '8' };
    expect(traceOf(record).reply).toBe('8');
    expect(traceOf(record, { fields: { gold: 'answer' } })).toMatchObject({ gold: '8', reply: '' });
  });
});

describe('a file of gold answers', () => {
  const folder = mkdtempSync(join(tmpdir(), 'gold-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const load = async (records, field?) => {
    const gold = join(folder, 'gold.jsonl');
    writeFileSync(gold, jsonLines(records));
    return structuredClone(await loadReading({ gold, field }));
  };

  it('joins by id or by question, for every generation', async () => {
    const reading = await load([
      { id: 1, answer: 7 },
      { problem: 'Two  and\ntwo?', solution: '\\boxed{4}' },
    ]);
    const goldOf = (record) => traceOf({ response, ...record }, reading).gold;
    expect(goldOf({ id: '1' })).toBe('7');
    expect(goldOf({ id: '1.0' })).toBe('7');
    expect(goldOf({ id: 'run-9', question_id: 1 })).toBe('7');
    expect(goldOf({ question: 'Two and two?' })).toBe('4');
    expect(goldOf({ prompt: 'Be brief.\nQuestion: Two and two?' })).toBe('4');
    expect(goldOf({})).toBeNull();
    expect(tracesOf({ id: 1, responses: [response, response] }, reading)).toMatchObject([
      { gold: '7' },
      { gold: '7' },
    ]);
  });

  it("does not join another question's id", async () => {
    const reading = await load([
      { id: 1, question: 'One?', answer: 1 },
      { id: 2, question: 'Two?', answer: 2 },
    ]);
    expect(traceOf({ id: 1, question: 'Two?', response }, reading).gold).toBe('2');
    expect(traceOf({ id: 1, question: 'Three?', response }, reading).gold).toBeNull();
  });

  it("replaces the record's own, which is kept", async () => {
    const reading = await load([{ id: 'a', truth: '7' }], ['gold=truth']);
    expect(traceOf({ id: 'a', response, truth: '6' }, reading)).toMatchObject({
      gold: '7',
      fields: { record_gold: '6' },
    });
  });

  it.each([[{ a: '7' }], [{ a: { answer: '7' } }], [{ data: [{ id: 'a', gold: '7' }] }]])(
    'may be %j',
    async (table) => {
      expect(traceOf({ id: 'a', response }, await load([table])).gold).toBe('7');
    },
  );

  it('may repeat an answer, and a wording under different ids', async () => {
    const shown = (id, answer) => ({ id, question: 'What is shown?', answer });
    const reading = await load([shown('a', '0.5'), shown('a', '1/2'), shown('b', '2')]);
    expect(traceOf({ id: 'b', response }, reading).gold).toBe('2');
    expect(traceOf({ question: 'What is shown?', response }, reading).gold).toBeNull();
  });

  it.each([
    [
      [
        { id: 'a', gold: 1 },
        { id: 'a', gold: 2 },
      ],
      /line 2: the id "a" has different gold answers: "1" and "2"/,
    ],
    [
      [
        { question: 'Q', gold: 1 },
        { question: 'Q', gold: 2 },
      ],
      /line 2: the question "Q"/,
    ],
    [[{ id: 'a', truth: 1 }], /no gold answers.*id, truth/],
  ])('is refused: %j', async (records, cause) => {
    await expect(load(records)).rejects.toThrow(cause);
  });

  it('is refused when it is missing', async () => {
    await expect(loadReading({ gold: join(folder, 'none') })).rejects.toThrow(/no such file/);
  });
});
