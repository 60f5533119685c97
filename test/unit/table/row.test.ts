import { expect, it } from 'vitest';
import { Analyzer } from '../../../src/engine/analyzer';
import { decodeDigest, encodeDigest } from '../../../src/engine/scoring/digest';
import { listedOutline } from '../../../src/exit/outline';
import { traceRow } from '../../../src/table/row';
import { readOne } from '../formats/reading';
import { overthought } from '../traces';

async function outlineOf(extra) {
  const trace = await readOne(overthought('a', extra));
  return listedOutline(await (await Analyzer.load({})).analyze({ trace }));
}
const probes = (...answers) =>
  answers.map((answer, n) => ({
    step: n + 1,
    answer,
    confidence: 0.5,
    token_position: 100 * (n + 1),
  }));

it('counts changes of answer, and the tokens until it settled for good', async () => {
  const outline = await outlineOf({
    response_tokens: 900,
    probes: probes('154', '180', '154', '154.0'),
  });
  expect(traceRow(outline, 0)).toMatchObject({
    answerChanges: 2,
    lostAnswer: false,
    settled: { tokens: 300, estimated: false, by: 'probed' },
  });
});

it('looks for the final answer in the text after probes that stop on another', async () => {
  const outline = await outlineOf({ response_tokens: 1000 });
  const settledWith = (...stated) => {
    const steps = stated.map((text, n) => ({
      ...outline.steps[0],
      ...{ start: 100 * n, end: 100 * (n + 1), closed_at: 100 * (n + 1), stated: text },
    }));
    const answers = ['154', '180'].map((text) => ({
      text,
      verdict: 'unknown',
      final: text === '154',
    }));
    const parts = { steps, answers, reply: '', first_stated: { step: 1, share_after: 0.8 } };
    const probed = [{ step: 2, offset: 200, answer: '180', confidence: 0.5 }];
    return traceRow({ ...outline, ...parts, probes: probed }, 0).settled;
  };
  expect(settledWith('154', null, null, '154', '154')).toEqual({
    tokens: 800,
    estimated: true,
    by: 'stated',
  });
  expect(settledWith('154', null, '154', '180', '154').tokens).toBe(1000);
  expect(settledWith('154', null, null, null, null)).toBeNull();
});

it('marks a trace that was right and ended wrong', async () => {
  expect(traceRow(await outlineOf({ gold: '180' }), 0)).toMatchObject({
    verdict: 'wrong',
    lostAnswer: true,
  });
  expect(traceRow(await outlineOf({ gold: '1' }), 0)).toMatchObject({
    verdict: 'wrong',
    lostAnswer: false,
  });
});

it("lists the record's short fields by path, and gives one question one key", async () => {
  const outline = await outlineOf({
    meta: { level: 3, tags: ['a', 'b'] },
    question: 'What is  it?',
  });
  expect(outline.fields).toEqual({ 'meta.level': 3, 'meta.tags': 'a, b' });
  expect((await outlineOf({ question: 'What is it?\n' })).questionKey).toBe(outline.questionKey);
  expect((await outlineOf({ question: 'What is it!' })).questionKey).not.toBe(outline.questionKey);
});

it('is the same from the cache', async () => {
  const outline = await outlineOf({});
  const [cached] = decodeDigest(encodeDigest([{ hash: '', outline }]));
  expect(traceRow(cached.outline, 0)).toEqual(traceRow(outline, 0));
});
