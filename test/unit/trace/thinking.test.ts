import { expect, it } from 'vitest';
import { splitThinking } from '../../../src/trace/thinking';

it.each([
  ['<think>\nadd\n</think>\n\n7', 'add', '7'],
  ['add them</think>\n\n7', 'add them', '7'],
  ['<think></think>7', '', '7'],
  ['[THINK]a</think>b[/THINK]7', 'a</think>b', '7'],
  ['◁think▷a◁/think▷7', 'a', '7'],
  ['<seed:think>a</seed:think>7', 'a', '7'],
  ['<|channel>thought\na<channel|>7', 'a', '7'],
  ['<|begin_of_thought|>a<|end_of_thought|><|begin_of_solution|>7<|end_of_solution|>', 'a', '7'],
  [
    '<|channel|>analysis<|message|>a<|end|><|start|>assistant<|channel|>final<|message|>7<|return|>',
    'a',
    '7',
  ],
  ['<think>a</think>so far\n<think>b</think>7', 'a\n\nb', 'so far\n\n7'],
  ['<think>end with `</think>` here</think>7', 'end with `</think>` here', '7'],
  ['<think>I end with the </think> tag later</think>7', 'I end with the </think> tag later', '7'],
  ['<think>a</think>Models use a <think> tag.', 'a', 'Models use a <think> tag.'],
  ['<think> foo </think> the answer is 7', 'foo', 'the answer is 7'],
  ['<think>\n```\ncode\n```</think>7', '```\ncode\n```', '7'],
  ['<think>a</think>7<|im_end|>', 'a', '7'],
  ['<think>\n<think>\na</think>7', 'a', '7'],
  ['<think>a</think>\nb</think>7', 'a\n\nb', '7'],
  ['<think>a</think>```xml\n<think>b</think>\n```', 'a', '```xml\n<think>b</think>\n```'],
  ['<think>a</think>7\n</think>', 'a', '7'],
  ['analysisWe add.assistantfinal7', 'We add.', '7'],
])('splits %j', (text, reasoning, reply) => {
  expect(splitThinking(text)).toMatchObject({ reasoning, reply, status: 'complete' });
});

it('reports thinking that never ends as truncated, with no reply', () => {
  expect(splitThinking('<think>abc')).toMatchObject({
    reasoning: 'abc',
    reply: '',
    status: 'truncated',
  });
});

it('keeps a last character that could begin a marker, and drops the end-of-text token', () => {
  expect(splitThinking('<think>so x <').reasoning).toBe('so x <');
  expect(splitThinking('<think>so x<|endoftext|>').reasoning).toBe('so x');
});

it('finds no thinking where markers are absent or only mentioned', () => {
  expect(splitThinking('so x < 3')).toBeNull();
  expect(splitThinking('Put it in a <think> tag, then write "</think>".')).toBeNull();
});

it('keeps the text before the thinking apart', () => {
  expect(splitThinking('What is 3+4?\n<think>a</think>7').preamble).toBe('What is 3+4?');
});

it('maps offsets, in code points, into the reasoning', () => {
  const text = '<think>\n😀𝑥 Wait</think>r<think> b Wait</think>Wait';
  const { reasoning, reasoningOffset } = splitThinking(text);
  const offsets = (whole) => [...whole].flatMap((letter, offset) => (letter === 'W' ? offset : []));
  expect(offsets(text).map(reasoningOffset)).toEqual([...offsets(reasoning), undefined]);
});
