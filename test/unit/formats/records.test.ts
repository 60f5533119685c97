import { describe, expect, it } from 'vitest';
import { readOne } from './reading';

const expected = { question: 'Q', reasoning: 'add', reply: '7', gold: '7', status: 'complete' };

describe('field names', () => {
  it.each([
    { question: 'Q', response: '<think>add</think>7', gold: '7' },
    { Problem: 'Q', 'Model Output': 'add</think>7', groundTruth: 7 },
    { prompt: 'Q', reasoning_content: 'add', content: '7', answer: '7' },
    { instruction: 'Q', input: '', thinking: '<think>add</think>', output: '7', target: '7' },
    { question: 'Q', reasoning: 'add', response: '<think>add</think>7', gold: '7' },
    { question: 'Q', reasoning: 'add', response: 'add\n7', gold: '7' },
    { question: 'Q', reasoning: null, response: 'Q\n<think>add</think>7', gold: '7' },
    { question: 'Q', answer: '<think>add</think>7', label: '7' },
  ])('%j', async (record) => {
    expect(await readOne(record)).toMatchObject(expected);
  });

  it('keeps the context, the token count and every other field', async () => {
    const record = {
      question: 'Q',
      context: 'C',
      text: 'a',
      completion_tokens: 9,
      gold: 0,
      level: [1],
    };
    expect(await readOne(record)).toMatchObject({
      context: 'C',
      recordedTokens: 9,
      gold: '0',
      fields: { level: [1] },
    });
  });

  it('takes a length stop without a reply for truncated thinking', async () => {
    expect((await readOne({ reasoning: 'a', content: '', finish_reason: 'length' })).status).toBe(
      'truncated',
    );
  });
});

describe('given steps', () => {
  it('are used as they are', async () => {
    const steps = [' a ', 'b\n\nc'];
    expect(await readOne({ steps })).toMatchObject({ givenSteps: steps, reply: '' });
    expect(await readOne({ steps, response: '7' })).toMatchObject({
      givenSteps: steps,
      reply: '7',
    });
  });

  it('lose nothing when they are not in the response', async () => {
    const response = '<think>other words</think>7';
    expect(await readOne({ steps: ['a'], response })).toMatchObject({
      reasoning: 'a',
      reply: '7',
      fields: { response },
    });
  });
});

describe('probes', () => {
  const response = '<think>\n😀 one. Wait</think>Wait';
  const probe = { tokens: ['{', '7', '}'], logprobs: [-5, -0.5, -5], source_answer: '8' };

  it('get their answer, confidence and place in the reasoning', async () => {
    const { probes } = await readOne({
      response,
      probes: [
        { ...probe, offset: 15 },
        { ...probe, offset: 27 },
      ],
    });
    expect(probes[0]).toEqual({ ...probe, offset: 7, answer: '7', confidence: Math.exp(-0.5) });
    expect(probes[1]).toMatchObject({ offset_in_response: 27 });
    expect(probes[1]).not.toHaveProperty('offset');
  });

  it('have no confidence when a log-probability is missing', async () => {
    const { probes } = await readOne({ response, probes: [{ ...probe, logprobs: [0, null, 0] }] });
    expect(probes[0].confidence).toBeNull();
  });

  it.each([
    [[{ ...probe, offset: -1 }], /probes\[0\]\.offset/],
    [[probe, { ...probe, logprobs: [0] }], /probes\[1\] has 3 tokens but 1 logprobs/],
    [[{ offset: 1 }], /neither an answer nor tokens/],
    ['none', /probes: .*array/],
  ])('that are faulty are named: %j', async (probes, cause) => {
    await expect(readOne({ response, probes })).rejects.toThrow(cause);
  });
});

it('refuses an annotated trace of a later version', async () => {
  await expect(readOne({ thinkscope: 2 })).rejects.toThrow(/version 2.*update ThinkScope/);
});
