import { describe, expect, it } from 'vitest';
import { firstStatedStep } from '../../../src/answers/first-stated';
import { trackAnswers } from '../../../src/answers/stated-answer';

const APPLES = 'Tom has 20 apples and picks 7 more. How many apples does he have?';
const SEGMENT = 'In the figure, $PQ = 9$. Find $PR$.';
const AREA = 'What is the area of triangle $XYZ$?';
const SUM = 'The chance is $m/n$ in lowest terms. Find $m+n$.';
const CHOICE = 'Which is prime?\n(A) 21\n(B) 23\n(C) 25';
const CHINESE = '已知长方形长为 5，宽为 3，求长方形的面积。';

describe('trackAnswers', () => {
  it.each([
    [APPLES, 'I think the answer is 27. Let me check.', '27'],
    [APPLES, 'The answer should be 20 + 7 = 27, since he picks more.', '27'],
    [APPLES, 'The answer is 26. No, the answer is 27.', '27'],
    [APPLES, 'Yes, 27 is the answer.', '27'],
    [APPLES, '**Final Answer**\n\\boxed{27}', '27'],
    [APPLES, 'So he has 27 apples.', '27'],
    [SEGMENT, 'So PR = 9 + 6 = 15.', '15'],
    [SEGMENT, 'Therefore, $PR = 3\\sqrt{2}$.', '3\\sqrt{2}'],
    [AREA, 'Thus, the area of triangle XYZ is 3√5/2.', '3√5/2'],
    [AREA, 'The answer is \\( \\frac{1}{3} \\approx 0.33 \\).', '\\frac{1}{3}'],
    [SUM, 'The answer is 2/9, so m + n = 11.', '11'],
    ['Find the line.', 'So the answer is y = 4x - 1.', 'y = 4x - 1'],
    ['Who is taller, Ann or Bob?', 'So the answer is Ann.', 'Ann'],
    [CHOICE, 'The answer is most likely B) 23.', 'B'],
    [CHOICE, 'That matches option B.', 'B'],
    [CHINESE, '算一下，答案应该是15。', '15'],
    [CHINESE, '所以，长方形的面积为 $5 \\times 3 = 15$。', '15'],
    [APPLES, 'That would make the answer 27.', '27'],
    [APPLES, 'So\u00a0the answer\u00a0is\u202f27.', '27'],
    [APPLES, 'Let $n$ be the number of apples. Then n - 7 = 20, so $n = 27$.', '27'],
    ['这座桥长多少米？', '时间不能为负，桥长只能是 90 米。', '90'],
    ['若 2a = 6，则a = ____', '因此 a = 3。', '3'],
  ])('on %j, reads %j as %s', (question, step, answer) => {
    expect(trackAnswers(question)(step)).toBe(answer);
  });

  it.each([
    [APPLES, 'If the answer is 30, he picked 10.'],
    [APPLES, 'The answer is not 20.'],
    [APPLES, "I don't think the answer is 20."],
    [APPLES, 'Then the answer is 13, but that is wrong.'],
    [APPLES, 'Is the answer 27?'],
    [APPLES, 'I must put the answer in \\boxed{}, as \\boxed{answer}.'],
    [APPLES, 'The answer is correct.'],
    [APPLES, 'The answer is a whole number.'],
    [APPLES, 'The answer is 7 more than that.'],
    [APPLES, 'So he starts with 20 apples.'],
    [SEGMENT, 'So PQ = 9.'],
    [SEGMENT, 'So PR = 2x + 1.'],
    [SEGMENT, 'So PR = 4 is too small.'],
    [AREA, 'So the area of triangle XYW is 6.'],
    [SUM, 'The answer is m + n.'],
    [CHOICE, 'The answer is A or B.'],
    [CHINESE, '如果答案是 8，那就是周长的一半。'],
    [CHINESE, '答案不是 8。'],
    [APPLES, 'That would make the answer larger.'],
    [APPLES, 'Let n be the number of green apples. So n = 3.'],
    ['这座桥长多少米？', '车长只能是 90 米。'],
  ])('on %j, finds no answer in %j', (question, step) => {
    expect(trackAnswers(question)(step)).toBeNull();
  });

  it.each([
    'So 26 is wrong.',
    "Then $26$ can't be right.",
    'My earlier answer of 26 was incorrect, because he picks seven.',
    'Hmm, my answer must be wrong.',
    '所以 26 是错的。',
    '刚才的答案不对。',
  ])('lets %j withdraw the answer, once', (step) => {
    const steps = ['The answer is 26.', step, step, 'The answer is 26.'];
    expect(steps.map(trackAnswers(APPLES))).toEqual(['26', '', null, '26']);
  });

  it.each([
    'So 126 is wrong.',
    'Maybe 26 is wrong.',
    'If 26 is wrong, I miscounted.',
    'So 26 is wrong?',
    "I don't think 26 is wrong.",
    '26 is not wrong.',
    'That is wrong.',
    '26 没错。',
    '难道答案不对？',
  ])('keeps the answer after %j', (step) => {
    expect(['The answer is 26.', step].map(trackAnswers(APPLES))).toEqual(['26', null]);
  });

  it('does not withdraw the answer that replaced a wrong one', () => {
    const steps = [
      'The answer is 26.',
      '26 is wrong. The answer is 27.',
      'My first answer was wrong.',
    ];
    expect(steps.map(trackAnswers(APPLES))).toEqual(['26', '27', null]);
  });

  it('keeps the first spelling of each answer', () => {
    const steps = ['The answer is 0.5.', 'Hmm.', 'The answer is 2.', '\\boxed{\\frac12}'];
    expect(steps.map(trackAnswers(AREA))).toEqual(['0.5', null, '2', '0.5']);
    expect(['The answer is 23.', '\\boxed{B}'].map(trackAnswers(CHOICE))).toEqual(['23', '23']);
  });
});

describe('firstStatedStep', () => {
  function firstIn(question, texts, answer) {
    const track = trackAnswers(question);
    const steps = texts.map((text) => ({ text, stated: track(text) }));
    return firstStatedStep(question, steps, answer);
  }

  it('finds the calculation that first ends on the answer', () => {
    const steps = ['Not 127 or 2.7.', 'A box holds 27 at most.', '20 + 7 = 27.', '\\boxed{27}'];
    expect(firstIn(APPLES, steps, '27')).toBe(3);
  });

  it('passes over a supposition, a larger formula and another sign', () => {
    const steps = ['Suppose x = 27.', 'y = 27/2.', 'z = -27.', 'The answer is 27.'];
    expect(firstIn(APPLES, steps, '27')).toBe(4);
  });

  it('needs a small or given number to be named as what is asked', () => {
    expect(firstIn(SEGMENT, ['We know PQ = 9.', 'Then PR = 9.', '\\boxed{9}'], '9')).toBe(2);
    expect(firstIn(SEGMENT, ['The ratio is 2.', 'The answer is 2.'], '2')).toBe(2);
    expect(firstIn(SEGMENT, ['We know PQ = 9.'], '9')).toBeNull();
  });

  it('reads a no-break space as a space', () => {
    expect(firstIn(APPLES, ['The sum is\u00a027.', '\\boxed{27}'], '27')).toBe(1);
  });

  it('settles for a plain result when nothing announces the answer', () => {
    expect(firstIn('2+3?', ['It is 5.', 'Check: 2+3=5.'], '5')).toBe(1);
  });

  it('finds an option by its text, and a name', () => {
    expect(firstIn(CHOICE, ['21 = 3 × 7.', 'The prime is 23.', '\\boxed{B}'], 'B')).toBe(2);
    expect(firstIn('Capital of Peru?', ['Lima or Cusco?', 'It is Lima.'], '\\text{Lima}')).toBe(2);
  });
});
