import { expect, it } from 'vitest';
import { finalAnswer } from '../../../src/answers/final-answer';

const PENS = 'Mia has 3 pens and buys 4 more. How many pens does she have?';
const CITY = 'What is the capital of Peru?';
const CHOICE = 'Which is a mammal?\nA. Trout\nB. Otter\nC. Heron';

const answerOf = (question, reply, reasoning = '', status = 'complete') =>
  finalAnswer({ question, reasoning, reply, status });

it.each([
  [PENS, 'First \\boxed{6}. No: \\boxed{\\frac{14}{2}}', '\\frac{14}{2}'],
  [PENS, '\\boxed{7}, as asked for in \\boxed{}', '7'],
  [PENS, '\\boxed{7} and then \\boxed{\\frac{1', '7'],
  [PENS, '$\\boxed{7}$, \\boxed{7}', '7'],
  ['Solve x^2 = 3x - 2.', '$x = \\boxed{1}$ or $x = \\boxed{2}$', '1, 2'],
  [PENS, 'Adding them up, the answer is **7**.', '7'],
  [PENS, 'Add.\n#### 7', '7'],
  [PENS, '<answer>7</answer>', '7'],
  [PENS, '7', '7'],
  [PENS, 'She has 7 pens.', '7'],
  [PENS, 'With her 3 pens and 4 more she has 7.', '7'],
  [PENS, '3 + 4 = 7', '7'],
  [PENS, `${'We add what she bought. '.repeat(10)}\nMia ends up with **7 pens**.`, '7'],
  ['How far is it?', 'Answer: 2.5 million km', '2.5 million'],
  ['How far is it?', 'The answer is 40 km.', '40 km'],
  [CITY, 'Lima.', 'Lima'],
  [CITY, 'The capital of Peru is Lima.', 'Lima'],
  ['Is 9 prime?', 'No, it is 3 times 3.', 'No'],
  [CHOICE, 'B. Otter', 'B'],
  [CHOICE, 'Otters have fur, so the correct option is (B).', 'B'],
  ['三加四等于几？', '所以答案是 7。', '7'],
  ['哪个是偶数？\nA. 1\nB. 2', '2 能被 2 整除，故选B。', 'B'],
])('reads %j, %j as %s', (question, reply, answer) => {
  expect(answerOf(question, reply)).toBe(answer);
});

it.each([
  ['Write a function.', 'Here:\n```python\ndef f():\n    answer: int = 5\n```'],
  ['Describe autumn.', 'Leaves fall in 3 colours. The air cools, and the days grow short.'],
  [PENS, 'I cannot tell from 1 sentence.'],
  [PENS, 'The answer is:\n1. Count the pens.\n2. Add them.'],
  [PENS, ''],
])('finds no answer to %j in %j', (question, reply) => {
  expect(answerOf(question, reply)).toBeNull();
});

it('takes the thinking’s answer when the reply is missing or cut off, but not against it', () => {
  const thinking = 'So the answer is 7.';
  expect(answerOf(PENS, '', thinking)).toBe('7');
  expect(answerOf(PENS, 'To count the pens, we first take the', thinking)).toBe('7');
  expect(answerOf(PENS, 'The question leaves too much open to say.', thinking)).toBeNull();
  expect(answerOf(PENS, '8', thinking)).toBe('8');
});

it('gives a truncated trace no answer', () => {
  expect(answerOf(PENS, '', 'So the answer is 7. Wait, or', 'truncated')).toBeNull();
});

it('reads a huge answer whole, and gets through unclosed boxes', () => {
  const huge = '31'.repeat(2764);
  expect(answerOf(PENS, `\\boxed{${huge}}`)).toBe(huge);
  expect(answerOf(PENS, huge)).toBe(huge);
  expect(answerOf(PENS, `${'\\boxed{'.repeat(50_000)}7}`)).toBe('7');
});
