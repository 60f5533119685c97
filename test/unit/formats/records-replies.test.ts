import { describe, expect, it } from 'vitest';
import { assistant, completion, entriesOf, traceOf, tracesOf, user } from './record-reading';

const text = (value) => ({ type: 'text', text: value });
const anthropic = (content, more = {}) => ({
  type: 'message',
  role: 'assistant',
  content,
  ...more,
});
const responses = (item, more = {}) => ({
  output: [
    { type: 'reasoning', ...item },
    { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: '7' }] },
  ],
  ...more,
});
const gemini = (parts, more = {}) => ({
  candidates: [{ content: { role: 'model', parts } }],
  ...more,
});
const bedrock = (reasoningContent, more = {}) => ({
  output: { message: assistant([{ reasoningContent }, { text: '7' }]) },
  ...more,
});

describe("a provider's reply", () => {
  const usage = { completion_tokens: 9 };
  const chat = completion({ reasoning_content: 'add', content: '7' }, { usage });
  const message = anthropic([{ type: 'thinking', thinking: 'add', signature: 's' }, text('7')], {
    usage: { output_tokens: 9 },
  });
  const replies = [
    chat,
    completion({ reasoning: 'add', content: '7' }, { usage: { completion_tokens: '9' } }),
    completion({ content: '<think>add</think>7' }, { usage }),
    completion({ content: [{ type: 'thinking', thinking: [text('add')] }, text('7')] }, { usage }),
    completion(
      {
        reasoning: 'add',
        reasoning_details: [{ type: 'reasoning.text', text: 'add' }],
        content: '7',
      },
      { usage },
    ),
    completion(
      { reasoning: 'add', content: '7' },
      {
        usage: {
          prompt_tokens: 5,
          completion_tokens: 6,
          total_tokens: 14,
          completion_tokens_details: { reasoning_tokens: 3 },
        },
      },
    ),
    { choices: [{ text: 'add</think>7', finish_reason: 'stop' }], usage },
    message,
    responses(
      { summary: [{ type: 'summary_text', text: 'add' }] },
      { usage: { output_tokens: 9 } },
    ),
    responses(
      { summary: [text('In short')], content: [{ type: 'reasoning_text', text: 'add' }] },
      { usage: { output_tokens: 9 } },
    ),
    gemini([{ text: 'add', thought: true }, { text: '7' }], {
      usageMetadata: { candidatesTokenCount: 5, thoughtsTokenCount: 4 },
    }),
    bedrock({ reasoningText: { text: 'add', signature: 's' } }, { usage: { outputTokens: 9 } }),
    { message: assistant('7', { thinking: 'add' }), done: true, eval_count: 9 },
    { thinking: 'add', response: '7', done: true, eval_count: 9, context: [1, 2] },
  ];
  const expected = { reasoning: 'add', reply: '7', status: 'complete', recordedTokens: 9 };

  it.each(replies)('%j', (reply) => {
    expect(traceOf({ model: 'm', ...reply })).toMatchObject({ ...expected, model: 'm' });
    for (const response of [reply, JSON.stringify(reply)]) {
      expect(traceOf({ question: 'Q', gold: 7, response })).toMatchObject({
        ...expected,
        question: 'Q',
        gold: '7',
      });
    }
  });

  it.each([
    { custom_id: 'a', response: { status_code: 200, body: { id: 'r', ...chat } }, error: null },
    { custom_id: 'a', result: { type: 'succeeded', message } },
  ])('in a batch has the id of its request', (record) => {
    expect(traceOf(record)).toMatchObject({ ...expected, id: 'a' });
  });

  it('takes the question from the saved request', () => {
    expect(traceOf({ request: { messages: [user('Q')] }, response: chat }).question).toBe('Q');
  });

  it('gives a trace for each choice, and none of them the count of all', () => {
    const choices = ['a', 'b'].map((reasoning, index) => ({
      index,
      message: { reasoning, content: '7' },
    }));
    expect(tracesOf({ id: 'r', choices, usage })).toMatchObject([
      { id: 'r/1', reasoning: 'a', recordedTokens: undefined, fields: { choices: [{ index: 0 }] } },
      { id: 'r/2', reasoning: 'b', recordedTokens: undefined, fields: { choices: [{ index: 1 }] } },
    ]);
  });

  it('keeps the thinking of every block, and a sentence that citations split', () => {
    const thought = (thinking) => ({ type: 'thinking', thinking });
    expect(
      traceOf(anthropic([thought('a'), text('It is '), text('7'), text('.'), thought('b')])),
    ).toMatchObject({ reasoning: 'a\n\nb', reply: 'It is 7.' });
  });

  it('with no thinking says so', () => {
    expect(() => traceOf(completion({ reasoning_content: '', content: '7' }))).toThrow(
      /no reasoning/,
    );
  });
});

it.each([
  anthropic([{ type: 'thinking', thinking: '', signature: 's' }, text('7')]),
  anthropic([{ type: 'redacted_thinking', data: 'x' }, text('7')]),
  responses({ summary: [], encrypted_content: 'x' }),
  gemini([{ text: '7', thoughtSignature: 's' }]),
  bedrock({ redactedContent: 'x' }),
  completion({ content: '7', reasoning_details: [{ type: 'reasoning.encrypted', data: 'x' }] }),
  completion(
    { content: '7' },
    { usage: { completion_tokens: 9, completion_tokens_details: { reasoning_tokens: 8 } } },
  ),
  completion({ content: '7' }, { reasoning_withheld: true }),
  { output: '7', thinking: null, completion_tokens_details: { reasoning_tokens: 8 } },
])('thinking is withheld in %j', (reply) => {
  expect(traceOf(reply)).toMatchObject({ status: 'withheld', reasoning: '', reply: '7' });
});

describe('a failure', () => {
  const error = { message: 'overloaded' };

  it('is shown, and the partial trace kept', () => {
    expect(
      entriesOf(completion({ reasoning_content: 'ad', content: null }, { error })),
    ).toMatchObject({
      traces: [{ reasoning: 'ad', status: 'truncated', fields: { error } }],
      problems: [expect.stringContaining('overloaded')],
    });
  });

  it.each([
    completion({ content: '' }, { error }),
    { error },
    { error: 'overloaded' },
    { custom_id: 'a', response: { body: { error } } },
    { custom_id: 'a', result: { type: 'errored', error: { type: 'error', error } } },
  ])('is shown when nothing came before it: %j', (record) => {
    expect(entriesOf(record)).toMatchObject({
      traces: [],
      problems: ['the generation failed: overloaded'],
    });
  });

  it("is not read into a grader's remark", () => {
    expect(traceOf({ response: '<think>a</think>7', error: 'arithmetic' }).status).toBe('complete');
  });
});

describe('an Inspect sample', () => {
  const thinking = (more) => [{ type: 'reasoning', ...more }, text('7')];
  const sample = {
    id: 3,
    epoch: 2,
    input: 'Q',
    target: ['7'],
    messages: [user('Solve: Q'), assistant(thinking({ reasoning: 'attachment://k' }))],
    output: {
      choices: [{ message: assistant('7'), stop_reason: 'stop' }],
      usage: { output_tokens: 9 },
    },
    attachments: { k: 'add' },
  };
  const header = { eval: { model: 'm', task: 'sums' } };
  const expected = {
    id: '3/epoch-2',
    model: 'm',
    question: 'Solve: Q',
    context: undefined,
    reasoning: 'add',
    reply: '7',
    gold: '7',
    recordedTokens: 9,
    fields: { dataset: 'sums' },
  };

  it('is read alone or in its log', () => {
    expect(traceOf(sample, {}, header)).toMatchObject(expected);
    expect(traceOf({ ...header, samples: [sample] })).toMatchObject(expected);
  });

  it('does not show encrypted thinking as text', () => {
    const messages = [user('Q'), assistant(thinking({ reasoning: 'gAAAA', redacted: true }))];
    expect(traceOf({ ...sample, messages })).toMatchObject({ status: 'withheld', reasoning: '' });
  });
});

describe('an lm-eval sample', () => {
  const sample = {
    doc_id: 4,
    doc: { question: 'Q' },
    target: '3 and 4 make 7.\n#### 7',
    arguments: { gen_args_0: { arg_0: 'An example.\nQ' } },
    resps: [['a</think>7', 'b']],
    filter: 'strict',
  };

  it('gives each generation, with the answer of the worked target', () => {
    expect(tracesOf(sample)).toMatchObject([
      { id: '4/strict/1', question: 'Q', reasoning: 'a', gold: '7' },
      { id: '4/strict/2', reasoning: 'b' },
    ]);
  });

  it('of a likelihood task has no reasoning', () => {
    expect(() => traceOf({ ...sample, resps: [[['-1.5', 'False']]] })).toThrow(/likelihood/);
  });
});

describe('a Dualformer trace', () => {
  const search = Array.from(
    { length: 9 },
    (_, x) => `close ${x} 0 c${x} c9 create ${x} 1 c1 c8 create ${x} 2 c1 c8`,
  ).join(' ');
  const [prompt, plan] = ['start 0 0 goal 1 0', 'plan 0 0 plan 1 0'];

  it.each([
    { prompt, trace: search, plan },
    { prompt: prompt.split(' '), rollout: `bos ${search} ${plan} eos`.split(' ') },
  ])('is cut between expansions', (record) => {
    const trace = traceOf(record);
    expect(trace).toMatchObject({ question: prompt, reasoning: search, reply: plan });
    expect(trace.givenSteps.map((step) => step.slice(0, 7))).toEqual(
      [0, 2, 4, 6, 8].map((x) => `close ${x}`),
    );
  });

  it('is truncated without a plan, and has no steps in fast mode', () => {
    expect(traceOf(search).status).toBe('truncated');
    expect(traceOf({ prompt, trace: '', plan })).toMatchObject({ reasoning: '', reply: plan });
  });

  it('may be a list of actions', () => {
    const action = (name, state) => ({ action: name, state, cost_from_start: 0, heuristic: 2 });
    const board = '######-#. $@#-######';
    expect(traceOf([action('create', board), action('plan', board)])).toMatchObject({
      reasoning: 'create worker 4 1 box 3 1 c0 c2',
      reply: 'plan 4 1',
    });
    expect(traceOf({ trace: [action('create', [1, 2])] }).reasoning).toBe('create 1 2 c0 c2');
  });
});
