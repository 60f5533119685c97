import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jsonLines, read } from './reading';
import { piped, problemAt, split } from './splitting';

const sse = (chunks) =>
  chunks
    .map((chunk) => `data: ${typeof chunk === 'string' ? chunk : JSON.stringify(chunk)}\n\n`)
    .join('');
const delta = (fields, finish_reason = null, more = {}) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
  ...more,
});
const stop = delta({}, 'stop');
const traceOf = async (chunks) => {
  const { traces, problems } = await read('capture.txt', sse(chunks));
  expect([traces.length, problems]).toEqual([1, []]);
  return traces[0];
};

const block = (index, fields) => ({ type: 'content_block_delta', index, delta: fields });
const bedrock = (contentBlockIndex, fields) => ({
  contentBlockDelta: { contentBlockIndex, delta: fields },
});
const parts = (list, more = {}) => ({
  candidates: [{ content: { role: 'model', parts: list }, ...more }],
  modelVersion: 'm',
});
const PROVIDERS = {
  OpenAI: [
    delta({ role: 'assistant', reasoning_content: 'a' }, null, { model: 'm' }),
    delta({ reasoning_content: '\n\n' }),
    delta({ reasoning_content: 'b' }),
    delta({ content: '7' }, 'stop'),
    { choices: [], usage: { completion_tokens: 9 } },
  ],
  Responses: [
    { type: 'response.created', response: { model: 'm', error: null } },
    { type: 'response.reasoning_summary_text.delta', summary_index: 0, delta: 'a' },
    { type: 'response.reasoning_summary_text.done', summary_index: 0, text: 'a' },
    { type: 'response.reasoning_summary_text.delta', summary_index: 1, delta: 'b' },
    { type: 'response.output_text.delta', delta: '7' },
    { type: 'response.completed', response: { usage: { output_tokens: 9 } } },
  ],
  Anthropic: [
    { type: 'message_start', message: { model: 'm', usage: { output_tokens: 1 } } },
    block(0, { type: 'thinking_delta', thinking: 'a' }),
    { type: 'ping' },
    block(0, { type: 'signature_delta', signature: 'x' }),
    block(1, { type: 'thinking_delta', thinking: 'b' }),
    block(2, { type: 'text_delta', text: '7' }),
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 9 } },
    { type: 'message_stop' },
  ],
  Gemini: [
    parts([{ text: 'a\n\n', thought: true }]),
    parts([{ text: 'b', thought: true }]),
    {
      ...parts([{ text: '7' }], { finishReason: 'STOP' }),
      usageMetadata: { candidatesTokenCount: 1, thoughtsTokenCount: 8 },
    },
  ],
  Bedrock: [
    { messageStart: { role: 'assistant' } },
    bedrock(0, { reasoningContent: { text: 'a\n\nb' } }),
    bedrock(1, { text: '7' }),
    { messageStop: { stopReason: 'end_turn' } },
    { metadata: { usage: { outputTokens: 9 } } },
  ],
  Mistral: [
    delta({ content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'a\n\nb' }] }] }, null, {
      model: 'm',
    }),
    delta({ content: [{ type: 'text', text: '7' }] }, 'stop', { usage: { completion_tokens: 9 } }),
  ],
  Ollama: [
    { model: 'm', message: { content: '', thinking: 'a\n\nb' }, done: false },
    { model: 'm', message: { content: '7' }, done: false },
    { model: 'm', message: { content: '' }, done: true, done_reason: 'stop', eval_count: 9 },
  ],
};

describe.each(Object.entries(PROVIDERS))('%s', (provider, chunks) => {
  const completion = {
    model: provider === 'Bedrock' ? undefined : 'm',
    choices: [{ message: { reasoning_content: 'a\n\nb', content: '7' }, finish_reason: 'stop' }],
    usage: { completion_tokens: 9 },
  };
  const twice = [...chunks, ...chunks];
  it.each([
    [
      'events',
      `: ping\r\n${sse(twice).replaceAll('data:', 'event: e\ndata:').replaceAll('\n', '\r\n')}`,
    ],
    ['events without blank lines', sse(twice).replaceAll('\n\n', '\n')],
    [
      'events over several lines',
      sse(twice.map((chunk) => JSON.stringify(chunk, null, 1).replaceAll('\n', '\ndata: '))),
    ],
    [
      'events after headers',
      `HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n${sse(twice)}`,
    ],
    ['lines', jsonLines(twice)],
    ['an array', JSON.stringify(twice, null, 2)],
  ])('gives a completion for each reply, from %s', async (_, content) => {
    const { values, problems } = await split(piped('capture.txt', content, 5));
    expect([values, problems]).toEqual([[completion, completion], []]);
  });
});

it.each([
  '<think>a 😀 <b\n\nc</think>\n\n7',
  'add them</think>\n\n7',
  '[THINK]a</think>b[/THINK]7',
  '<think></think>7',
  '<think>so x <',
])('gives the result of the whole string for every split of %j', async (text) => {
  const { reasoning, reply, status } = (await read('a.txt', text)).traces[0];
  const positions = Array.from({ length: text.length }, (_, at) => at);
  const cuts = [
    ...positions.map((at) => [at]),
    positions,
    ...fc.sample(fc.subarray(positions), 20),
  ];
  for (const cut of cuts) {
    const pieces = [0, ...cut].map((start, index) => text.slice(start, cut[index]));
    const trace = await traceOf(pieces.map((content) => delta({ content })));
    expect(trace).toMatchObject({ reasoning, reply, status });
  }
});

it.each([
  ['`reasoning`', [{ reasoning: 'a' }, { content: '7' }]],
  [
    'null for no text',
    [
      { content: null, reasoning_content: 'a' },
      { content: '7', reasoning_content: null },
    ],
  ],
  [
    'empty text',
    [
      { reasoning_content: 'a', content: '' },
      { reasoning_content: '', content: '7' },
    ],
  ],
  [
    'text in two fields',
    [
      { reasoning: 'a', reasoning_content: 'a', reasoning_details: [{ text: 'a' }] },
      { content: '7' },
    ],
  ],
])('reads %s', async (_, deltas) => {
  const trace = await traceOf([...deltas.map((fields) => delta(fields)), stop, '[DONE]']);
  expect(trace).toMatchObject({ reasoning: 'a', reply: '7', status: 'complete' });
});

it('marks a stream that stops in the thinking as truncated', async () => {
  const chunks = [delta({ reasoning: 'so x <' })];
  expect((await split(piped('a', sse(chunks)))).values[0].choices[0].finish_reason).toBe('length');
  expect(await traceOf(chunks)).toMatchObject({
    reasoning: 'so x <',
    reply: '',
    status: 'truncated',
  });
});

it.each([
  ['a signature', PROVIDERS.Anthropic.filter((chunk) => !chunk.delta?.thinking)],
  [
    'a count',
    [
      delta({ content: '7' }, 'stop'),
      {
        choices: [],
        usage: { completion_tokens: 9, completion_tokens_details: { reasoning_tokens: 8 } },
      },
    ],
  ],
])('marks thinking that left only %s as withheld', async (_, chunks) => {
  expect(await traceOf(chunks)).toMatchObject({ reasoning: '', reply: '7', status: 'withheld' });
});

it.each([
  'data: {"error":{"message":"full"}}',
  'data: {"error":"full"}',
  'data: {"type":"error","message":"full"}',
  'data: {"type":"response.failed","response":{"error":{"message":"full"}}}',
  'data: {"throttlingException":{"message":"full"}}',
  'error: {"message":"full"}',
])('shows the failure in %s and keeps the partial trace', async (line) => {
  const { traces, problems } = await read(
    'a.txt',
    `${sse([delta({ reasoning: 'a' })])}${line}\n\ndata: [DONE]\n`,
  );
  expect(traces).toMatchObject([{ reasoning: 'a', status: 'truncated' }]);
  expect(problems).toEqual([problemAt(1, /full/)]);
});

it('names a broken chunk and keeps the rest', async () => {
  const content = sse([delta({ reasoning: 'a' }), '{"choi', delta({ content: '7' }, 'stop')]);
  const { traces, problems } = await read('a.txt', content);
  expect(traces).toMatchObject([{ reasoning: 'a', reply: '7' }]);
  expect(problems).toEqual([problemAt(3, /chunk/)]);
});

it('keeps interleaved replies and generations apart', async () => {
  const of = (id, index, fields) => ({ id, choices: [{ index, delta: fields }] });
  const chunks = [
    of('x', 0, { role: 'assistant', reasoning: 'a' }),
    of('y', 0, { role: 'assistant', reasoning: 'c' }),
    of('x', 1, { reasoning: 'e' }),
    of('x', 0, { reasoning: 'b' }),
    of('y', 0, { reasoning: 'd' }),
  ];
  const { traces } = await read('a.txt', sse(chunks));
  expect(traces.map(({ id, reasoning }) => `${id} ${reasoning}`)).toEqual([
    'x/1 ab',
    'x/2 e',
    'y cd',
  ]);
});

it('puts a tool call together', async () => {
  const call = (fields) => delta({ tool_calls: [{ function: fields }] });
  const chunks = [
    delta({ reasoning: 'a' }),
    call({ name: 'add', arguments: '{"x"' }),
    call({ arguments: ':1}' }),
  ];
  const { values } = await split(piped('a', sse(chunks)));
  expect(values[0].choices[0].message.tool_calls).toMatchObject([
    { function: { name: 'add', arguments: '{"x":1}' } },
  ]);
});

it.each([
  [{ model: 'm', prompt: 'q', response: 'r', done: true }],
  [parts([{ text: '7' }], { finishReason: 'STOP' })],
  [{ question: 'q', choices: ['a', 'b'], response: 'r' }],
  [{ model: 'm', question: 'q', response: 'r', done: false }],
  [{ error: 'timed out', question: 'q' }],
])('leaves whole records as they are (%#)', async (record) => {
  expect((await split(piped('a.jsonl', jsonLines([record, record])))).values).toEqual([
    record,
    record,
  ]);
});
