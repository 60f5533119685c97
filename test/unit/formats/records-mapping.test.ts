import { describe, expect, it } from 'vitest';
import { fieldChoices } from '../../../src/formats/field-choices';
import { loadReading, readOptionsSchema } from '../../../src/formats/options';
import { readRecord } from '../../../src/formats/read-record';
import {
  assistant,
  completion,
  entriesOf,
  MONOLOGUE,
  raw,
  traceOf,
  tracesOf,
  user,
} from './record-reading';

const said = '<think>add</think>7';

describe('several generations', () => {
  const parallel = {
    id: 'q',
    question: 'Q',
    gold: '7',
    thinking: ['a', null],
    output: ['7', '<think>b'],
    completion_tokens: [5, 6],
    seed: [1, 2],
    options: ['7', '8'],
  };

  it('in parallel arrays each get their own values, also from a table of text', () => {
    const traces = tracesOf(parallel);
    expect(traces).toMatchObject([
      {
        id: 'q/1',
        question: 'Q\n\nA) 7\nB) 8',
        gold: '7',
        reasoning: 'a',
        recordedTokens: 5,
        fields: { seed: 1 },
      },
      { id: 'q/2', reasoning: 'b', status: 'truncated', recordedTokens: 6, fields: { seed: 2 } },
    ]);
    const row = {
      ...parallel,
      thinking: "['a', None]",
      output: '["7", "<think>b"]',
      completion_tokens: '[5 6]',
      seed: '[1, 2]',
    };
    expect(tracesOf(row)).toEqual(traces);
  });

  it('of unequal number are refused', () => {
    expect(() => tracesOf({ ...parallel, thinking: ['a'] })).toThrow(
      /thinking has 1 and output has 2/,
    );
  });

  it('in columns are records', () => {
    const columns = {
      id: { 0: 5, 1: 6 },
      question: { 0: 'Q', 1: 'R' },
      gold: { 0: 7, 1: 8 },
      response: { 0: said, 1: said },
    };
    expect(tracesOf(columns)).toMatchObject([
      { id: '5', question: 'Q', gold: '7' },
      { id: '6', question: 'R', gold: '8' },
    ]);
  });

  it('in a list of objects share the question, and a bad one costs only itself', () => {
    const record = {
      id: 'q',
      question: 'Q',
      answer: '7',
      samples: [{ text: said }, { n: 1 }, { text: said }],
    };
    expect(entriesOf(record)).toMatchObject({
      traces: [{ id: 'q/1', question: 'Q', gold: '7' }, { id: 'q/3' }],
      problems: [expect.stringMatching(/^samples\[1\]: no reasoning/)],
    });
  });

  it('are not seen in a list of thoughts with one reply', () => {
    expect(traceOf({ thoughts: ['a', 'b'], response: '7' })).toMatchObject({
      givenSteps: ['a', 'b'],
      reply: '7',
    });
  });
});

it("reads a wrapper's records as a container would hand them on, with its model", () => {
  const record = { question: 'Q', response: said };
  const alone = entriesOf(record, {}, { model_name: 'm' });
  expect(alone.traces).toMatchObject([{ id: '1', model: 'm' }]);
  expect(entriesOf({ model_name: 'm', results: [record] })).toEqual(alone);
  expect(
    tracesOf({ id: 'run', model_name: 'm', state: { n: 2, cases: { a: record, b: record } } }),
  ).toMatchObject([
    { id: 'a', model: 'm' },
    { id: 'b', question: 'Q' },
  ]);
});

describe('unusual names', () => {
  it.each([
    [
      { frage: 'Was ist 3+4?', 'r1 (run 2)': said },
      { question: 'Was ist 3+4?', reasoning: 'add', reply: '7' },
    ],
    [
      { the_problem: 'Add them.', out: { x: MONOLOGUE } },
      { question: 'Add them.', reasoning: MONOLOGUE },
    ],
    [
      { r1_reasoning: 'Three and four make seven, as counting on shows.', r1_reply: '7' },
      { reply: '7' },
    ],
    [
      { notes: MONOLOGUE, response: '7' },
      { reasoning: MONOLOGUE, reply: '7' },
    ],
    [
      { a: `<think>${MONOLOGUE}</think>7`, copy: MONOLOGUE, judge: '<think>fine</think>' },
      { reasoning: MONOLOGUE },
    ],
  ])('%j', (record, expected) => {
    expect(traceOf(record)).toMatchObject(expected);
  });

  it('that are ambiguous are named, and the user chooses', () => {
    const record = { 'model a': said, b: MONOLOGUE };
    expect(() => traceOf(record)).toThrow(/several fields.*model a, b; .*--field/);
    expect(traceOf(record, { fields: { reasoning: 'model a' } })).toMatchObject({
      reasoning: 'add',
      reply: '7',
      fields: { b: MONOLOGUE },
    });
  });
});

describe("the user's choice", () => {
  const choose = (...field) => loadReading(readOptionsSchema.parse({ field }));

  it('replaces a role, and the field that is passed over stays', async () => {
    const record = completion(
      { 'my.notes': 'add', content: '7' },
      { question: 'wrong', meta: { q: 'Q' }, answer: '8' },
    );
    const reading = await choose(
      'reasoning=choices[0].message["my.notes"]',
      'question=meta.q',
      'gold=',
    );
    expect(entriesOf(record, structuredClone(reading))).toMatchObject({
      traces: [
        {
          question: 'Q',
          reasoning: 'add',
          reply: '7',
          gold: null,
          fields: { question: 'wrong', answer: '8' },
        },
      ],
      mappings: [{ shape: 'OpenAI chat completion', fields: { question: 'meta.q' } }],
    });
  });

  it('with [*] makes a trace of each item, or gathers steps', async () => {
    const record = { runs: [{ x: 'a' }, { x: 'b' }] };
    expect(tracesOf(record, await choose('reasoning=runs[*].x'))).toMatchObject([
      { reasoning: 'a' },
      { reasoning: 'b' },
    ]);
    expect(traceOf(record, await choose('steps=runs[*].x')).givenSteps).toEqual(['a', 'b']);
    expect(traceOf(record, await choose('reasoning=runs[-1].x')).reasoning).toBe('b');
    expect(tracesOf(record, await choose('reasoning=x'))).toHaveLength(2);
  });

  it('of a field that is not there is a problem', async () => {
    expect(entriesOf({ response: said }, await choose('reasoning=typo')).problems).toEqual([
      expect.stringContaining('typo'),
    ]);
  });

  it.each([
    ['reasoning', /ROLE=PATH/],
    ['thinking=a', /not a role/],
    ['reasoning=a[', /not a path/],
    ['reasoning=a..b', /not a path/],
  ])('%s is malformed', (field, cause) => {
    expect(readOptionsSchema.safeParse({ field: [field] }).error.issues[0].message).toMatch(cause);
  });

  it.each([
    { id: 'a', problem: 'Q', thinking: 'add', output: '7', answer: '7', completion_tokens: 3 },
    { id: 'a', prompt: 'Q', thinking: ['a', 'b'], output: ['7', '8'] },
    { question: 'Q', runs: [{ text: said }, { text: said }] },
    { results: [{ question: 'Q', response: said }] },
    { messages: [user('Q'), assistant('7', { reasoning: 'add' })] },
    completion({ reasoning: 'add', content: '7' }, { model: 'm' }),
  ])('of the paths that were shown changes nothing, and the picker offers them: %j', (record) => {
    const { traces, mappings } = entriesOf(record);
    const { fields } = mappings[0];
    expect(tracesOf(record, { fields })).toEqual(
      traces.map((trace) => ({ ...trace, fields: expect.anything() })),
    );
    expect(fieldChoices(raw(record)).map(({ path }) => path)).toEqual(
      expect.arrayContaining(Object.values(fields)),
    );
  });
});

describe('thinking in two places', () => {
  it.each([
    [{ reasoning: 'a b', response: '<think>a\nb</think>7' }, 'a\nb', '7'],
    [{ reasoning: 'first', response: 'second</think>7' }, 'first\n\nsecond', '7'],
    [{ reasoning: 'add', response: 'add' }, 'add', ''],
    [{ reasoning: 'a', response: 'all 7' }, 'a', 'all 7'],
    [{ reasoning: 'a', response: '7\n</think>' }, 'a', '7'],
    [{ rationale: "the dataset's", response: said }, 'add', '7'],
    [{ reasoning_content: '', content: '7' }, '', '7'],
  ])('%j', (record, reasoning, reply) => {
    expect(traceOf(record)).toMatchObject({ reasoning, reply, status: 'complete' });
  });
});

it.each([['ĠsoĠIĊ'], [{ response: '<think>▁so▁I▁add</think>' }], [{ response: [51, 7] }]])(
  'names undecoded tokens in %j',
  (record) => {
    expect(() => traceOf(record)).toThrow(/tokenizer\.decode/);
  },
);

it('does not take Maltese for undecoded tokens', () => {
  expect(traceOf('Ġanni u Ġorġ għandhom seba').reasoning).toContain('Ġanni');
});

it('reads numbers and probes that were saved as text', () => {
  const probes = "[{'offset': '8', 'answer': 7, 'confidence': '0.5'}]";
  expect(traceOf({ response: said, response_tokens: '1,200', probes })).toMatchObject({
    recordedTokens: 1200,
    probes: [{ offset: 1, answer: '7', confidence: 0.5 }],
  });
  expect(traceOf({ response: said, response_tokens: '', probes: '' }).probes).toEqual([]);
});

it.each(['2.000', '2 000', '2000.0', '2e3'])('reads the count %s', (count) => {
  expect(traceOf({ response: said, response_tokens: count }).recordedTokens).toBe(2000);
});

it('refuses deep nesting, but not brackets in text', () => {
  const json = Buffer.from(`{"response":"a","x":${'['.repeat(1e6)}`);
  expect(readRecord({ line: 3, json }, 1, {})).toEqual([
    { problem: { line: 3, message: expect.stringContaining('more than 200 levels') } },
  ]);
  expect(traceOf({ response: `\\"${'['.repeat(999)}\\` }).reasoning).toHaveLength(1002);
});

describe('images', () => {
  const bytes = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(24)]);
  const base64 = bytes.toString('base64');
  const url = `data:image/png;base64,${base64}`;
  const asking = (block) => ({
    messages: [user([block, { type: 'text', text: 'Q' }]), assistant(said)],
  });

  it.each([
    asking({ type: 'image_url', image_url: { url } }),
    asking({ type: 'image', source: { type: 'base64', media_type: 'image/png', data: base64 } }),
    asking({ inlineData: { mimeType: 'image/png', data: base64 } }),
    asking({ image: { format: 'png', source: { bytes: base64 } } }),
    { messages: [{ ...user('Q'), images: [base64] }, assistant(said)] },
    { question: 'Q', response: said, image: { bytes: base64, path: 'a.png' } },
    { question: 'Q', response: said, images: [{ bytes: [...bytes], path: null }] },
    {
      question: 'Q',
      response: said,
      image: `{'bytes': b'\\x89PNG\\r\\n\\x1a\\n${'\\x00'.repeat(24)}', 'path': None}`,
    },
    { question: 'Q', response: said, meta: { scan: base64 } },
    { question: `Q ![figure](${url})`, response: said },
  ])('are taken out of %j', (record) => {
    const { images, ...rest } = traceOf(record);
    expect(images).toEqual([url]);
    expect(rest.question).toMatch(/^Q(?: <image>)?$/);
    expect(JSON.stringify(rest)).not.toContain(base64);
  });

  it('that are remote or in files stay links', () => {
    const images = ['https://example.com/a', 'figures/b 1.jpg'];
    expect(traceOf({ response: said, images }).images).toEqual(images);
  });
});
