import { describe, expect, it } from 'vitest';
import { assistant, entriesOf, MONOLOGUE, traceOf, tracesOf, user } from './record-reading';

const expected = { question: 'Q', reasoning: 'add', reply: '7', status: 'complete' };
const said = '<think>add</think>7';

describe('a chat rendered with a template', () => {
  const system = 'Think inside <think> </think> tags.';
  it.each([
    `<|im_start|>system\n${system}<|im_end|>\n<|im_start|>user\nQ<|im_end|>\n<|im_start|>assistant\n${said}<|im_end|>\n`,
    `<|im_start|>system\n${system}<|im_end|>\n<|im_start|>user\nQ<|im_end|>\n<|im_start|>assistant\n<|im_start|>think\nadd\n<|im_start|>answer\n7<|im_end|>`,
    `<｜begin▁of▁sentence｜>${system}<｜User｜>Q<｜Assistant｜>${said}<｜end▁of▁sentence｜>`,
    `<|begin_of_text|><|start_header_id|>system<|end_header_id|>\n\n${system}<|eot_id|><|start_header_id|>user<|end_header_id|>\n\nQ<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n${said}<|eot_id|>`,
    `<s>[SYSTEM_PROMPT]${system}[/SYSTEM_PROMPT][INST]Q[/INST][THINK]add[/THINK]7</s>`,
    `<|start|>system<|message|>${system}<|end|><|start|>user<|message|>Q<|end|><|start|>assistant<|channel|>analysis<|message|>add<|end|><|start|>assistant<|channel|>final<|message|>7<|return|>`,
  ])('%j', (text) => {
    expect(traceOf(text)).toMatchObject({ ...expected, fields: { system } });
    expect(traceOf({ id: 'a', text })).toMatchObject({ ...expected, id: 'a' });
  });

  it('gives the question of a prompt, and sees that it opened the thinking', () => {
    const prompt = '<｜User｜>Q<｜Assistant｜><think>\n';
    expect(traceOf({ prompt, response: 'add</think>7' })).toMatchObject(expected);
    expect(traceOf({ prompt, response: 'add' })).toMatchObject({
      reasoning: 'add',
      status: 'truncated',
    });
  });

  it('places probes by the whole text', () => {
    const text = '<｜User｜>😀<｜Assistant｜><think>add. Wait</think>7';
    const probes = [{ offset: [...text].indexOf('W'), answer: '7' }];
    expect(traceOf({ text, probes }).probes[0].offset).toBe(5);
  });

  it('is not seen in thinking that mentions its tokens', () => {
    const reasoning = 'A turn starts with <|im_start|>assistant in ChatML.';
    expect(traceOf(`<think>${reasoning}</think>7`)).toMatchObject({ reasoning, reply: '7' });
  });

  it('keeps a last question that has no reply', () => {
    const text = `<｜User｜>Q<｜Assistant｜>${said}<｜User｜>And then?`;
    expect(traceOf({ text })).toMatchObject({ ...expected, fields: { text } });
  });
});

describe('a list of messages', () => {
  it.each(
    [
      { messages: [user('Q'), assistant(said)] },
      [user('Q'), assistant('7', { reasoning_content: 'add' })],
      {
        conversations: [
          { from: 'human', value: 'Q' },
          { from: 'gpt', value: said },
        ],
      },
      { prompt: [user('Q')], completion: [assistant(said)] },
      { input: [user('Q')], output: said, reasoning: 'on' },
      { messages: [user('Q')], response: said },
      {
        messages: [
          user([{ type: 'text', value: 'Q' }]),
          assistant([
            { type: 'reasoning', value: 'add' },
            { type: 'text', value: '7' },
          ]),
        ],
      },
      {
        messages: [
          user('Q'),
          assistant('add', { channel: 'analysis' }),
          assistant('7', { channel: 'final' }),
        ],
      },
      {
        contents: [
          { role: 'user', parts: [{ text: 'Q' }] },
          { role: 'model', parts: [{ text: 'add', thought: true }, { text: '7' }] },
        ],
      },
      { messages: JSON.stringify([user('Q'), assistant(said)]) },
      {
        messages: `[{'role': 'user', 'content': 'Q'}\n {'role': 'assistant', 'content': "${said}", 'name': None}]`,
      },
      { instruction: 'Q', input: '', output: said },
      {
        messages: [
          { role: 'Ada', content: 'Q' },
          { role: ' Assistant:', content: said },
        ],
      },
      'Q\n\u001b[2m<think>add</think>\u001b[0m7',
    ].map((record) => [record]),
  )('%j', (record) => {
    expect(traceOf(record)).toMatchObject({ ...expected, id: '1', context: undefined });
  });

  const call = { type: 'function', function: { name: 'add', arguments: '[3,4]' } };
  const chat = {
    id: 'c',
    gold: '8',
    messages: [
      { role: 'system', content: 'Be brief.' },
      user('3+4?'),
      assistant(null, { reasoning: 'use the tool', tool_calls: [call] }),
      { role: 'tool', content: 'seven', tool_call_id: 't1' },
      assistant('<think>it says 7</think>7'),
      user('Plus one?'),
      assistant('<think>7+1</think>8'),
      user('Thanks'),
    ],
  };

  it('gives a trace for each turn with thinking, with the turns before as its context', () => {
    const [first, second, third] = tracesOf(chat);
    expect(first).toMatchObject({
      id: 'c/1',
      question: '3+4?',
      reasoning: 'use the tool',
      gold: null,
      context: undefined,
    });
    expect(first.reply).toContain('"name":"add"');
    expect(second).toMatchObject({ id: 'c/2', question: '3+4?', reply: '7', gold: null });
    expect(second.context).toMatch(/^User: 3\+4\?\n\nAssistant: .*add.*\n\nTool: seven$/s);
    expect(third).toMatchObject({ id: 'c/3', question: 'Plus one?', gold: '8' });
    expect(third.context).toMatch(/Assistant: 7$/);
  });

  it('keeps what no trace holds', () => {
    const [, second, third] = tracesOf(chat);
    expect(second.fields).toEqual({
      system: 'Be brief.',
      gold: '8',
      messages: [{ tool_call_id: 't1' }],
    });
    expect(third.fields).toEqual({ system: 'Be brief.', messages: [user('Thanks')] });
  });

  it('reads the turns that the user chose', () => {
    const messages = [user('Q'), assistant('7', { x: 'a' }), user('R'), assistant('8', { x: 'b' })];
    const chosen = (reasoning) => tracesOf({ messages }, { fields: { reasoning } });
    const first = { id: '1/1', question: 'Q', reasoning: 'a', reply: '7' };
    expect(chosen('messages[1].x')).toMatchObject([first]);
    expect(chosen('messages[*].x')).toMatchObject([
      first,
      { question: 'R', reasoning: 'b', reply: '8' },
    ]);
  });

  it('bounds the context of a long chat, and says so', () => {
    const messages = Array.from({ length: 400 }, () => [
      user('q'.repeat(1000)),
      assistant(said),
    ]).flat();
    const { context } = tracesOf({ messages }).at(-1);
    expect(context).toMatch(/^\[\d+ earlier turns not shown\]/);
    expect(context.length).toBeLessThan(52_000);
  });

  it('reads both sides of a preference pair, and a copy once', () => {
    const side = (thought) => [user('Q'), assistant(`<think>${thought}</think>7`)];
    const pair = tracesOf({ chosen: side('a'), rejected: side('b'), messages: side('a') });
    expect(pair.map(({ id, reasoning }) => [id, reasoning])).toEqual([
      ['1/chosen', 'a'],
      ['1/rejected', 'b'],
    ]);
  });

  it("puts Alpaca's input and history in the context", () => {
    const record = { instruction: 'Q', input: 'C', output: said, history: [['Hi', 'Hello']] };
    expect(traceOf(record)).toMatchObject({
      ...expected,
      context: 'C\n\nUser: Hi\n\nAssistant: Hello',
    });
  });
});

describe('a reply with no markers', () => {
  const plain = 'Okay, here is the sum: 3 + 4 = 7. Let me know if you need more.';

  it('is not thinking, and the message says how to read it as such', () => {
    const record = { messages: [user('Q'), assistant(plain)] };
    expect(entriesOf(record).problems).toEqual([
      expect.stringMatching(/no reasoning.*reasoning=messages\[1\]\.content/),
    ]);
    expect(traceOf(record, { fields: { reasoning: 'messages[1].content' } })).toMatchObject({
      question: 'Q',
      reasoning: plain,
      reply: '',
    });
    expect(() => traceOf({ instruction: 'Q', output: plain })).toThrow(/plain reply/);
  });

  it('is thinking when the model talks to itself', () => {
    expect(traceOf({ messages: [user('Q'), assistant(MONOLOGUE)] }).reasoning).toBe(MONOLOGUE);
  });

  it('is thinking in a text, and as the only text of a flat record', () => {
    expect(traceOf(plain).reasoning).toBe(plain);
    expect(traceOf({ response: plain }).reasoning).toBe(plain);
  });

  it("is never a user's message", () => {
    expect(() => traceOf(user('Q'))).toThrow(/one message, from the user/);
  });
});
