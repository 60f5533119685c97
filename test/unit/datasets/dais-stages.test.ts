import { describe, expect, it } from 'vitest';
import { decompose } from '../../../src/datasets/dais/stages';
import { tokenize } from '../../../src/datasets/dais/tokens';
import { traceOf } from './traces';

/** The stages before the conclusion, as "question => answer". */
async function cut(
  question: string,
  steps: string[],
  answer: string,
  more: { reply?: string; flagged?: number[] } = {},
) {
  const trace = await traceOf({
    question,
    steps: [...steps, `The answer is \\boxed{${answer}}.`],
    ...more,
  });
  const { stages, dropped } = decompose(trace, answer);
  const asked = stages.slice(0, -1).map((stage) => `${stage.question} => ${stage.answer}`);
  return { asked, stages, dropped };
}

const BOX = 'A box is 7 by 8 by 11. What is its volume?';
const BASE = 'The area of the base is $7 \\times 8 = 56$.';
const VOLUME = 'Then $56 \\times 11 = 616$.';

describe('sub-questions', () => {
  it('asks to solve the first equation of a run, with its variable defined', async () => {
    const { asked, stages } = await cut(
      'Three pens and a 4 dollar pad cost 25 dollars. What do ten pens cost?',
      [
        'Let $p$ be the price of a pen.',
        'We have $3p + 4 = 25$, so $3p = 21$, so $p = 7$.',
        'Then $10 \\times 7 = 70$.',
      ],
      '70',
    );
    expect(asked).toEqual(['Solve $3p + 4 = 25$ for $p$. => 7']);
    expect(stages[0]!.input).toContain('Let $p$ be the price of a pen.');
    expect(stages[1]).toMatchObject({
      question: 'Evaluate $10 \\times 7$ to find the answer to the task.',
      input: '$p = 7$.',
      answer: '70',
    });
  });

  it('asks for a factoring and for both roots', async () => {
    const { asked } = await cut(
      'If $x^2 - 12x + 35 = 0$, what is the sum of the cubes of the roots?',
      [
        'Factoring, $x^2 - 12x + 35 = (x - 5)(x - 7)$.',
        'So $(x - 5)(x - 7) = 0$, and we get $x = 5$ or $x = 7$.',
        'Then $5^3 + 7^3 = 468$.',
      ],
      '468',
    );
    expect(asked).toContain('Factor $x^2 - 12x + 35$. => (x - 5)(x - 7)');
  });

  it('reads formulas that have no delimiters', async () => {
    const { asked } = await cut(
      BOX,
      ['The area of the base is 7 * 8 = 56.', 'Then 56 * 11 = 616.'],
      '616',
    );
    expect(asked).toEqual(['What is the area of the base? => 56']);
  });

  it('asks in Chinese about Chinese working', async () => {
    const { asked, stages } = await cut(
      '长方体的长为7，宽为8，高为11，求它的体积。',
      ['先看底面，底面的面积为 $7 \\times 8 = 56$。', '再乘以高，得到 $56 \\times 11 = 616$。'],
      '616',
    );
    expect(asked).toEqual(['底面的面积是多少？ => 56']);
    expect(stages[1]!.question).toBe('计算 $56 \\times 11$，求原题的答案。');
  });

  it('takes inferences from prose, but not guesses or the chosen option', async () => {
    const { asked, stages } = await cut(
      'A fern has brown tips and dusty soil. What should its owner do?\nA) Repot it\nB) Water it weekly',
      [
        'The soil of the fern is dusty. This suggests a lack of moisture.',
        'The tips are brown. This suggests that it could be sunburnt.',
        'Ferns come from damp forests. This means the owner must water it weekly.',
      ],
      'B',
    );
    expect(asked).toEqual([
      'What follows from this: "The soil of the fern is dusty"? => a lack of moisture',
    ]);
    expect(stages[1]).toMatchObject({ question: 'What should its owner do?', answer: 'B' });
  });

  it('keeps at most five stages', async () => {
    const colours = ['red', 'blue', 'green', 'grey', 'pink', 'white'];
    const steps = colours.map(
      (colour, n) => `The mass of the ${colour} crate is $${n + 11} \\times 3 = ${3 * n + 33}$.`,
    );
    const { stages } = await cut(
      'What do the crates weigh?',
      [...steps, 'So $33 + 36 + 39 + 42 + 45 + 48 = 243$.'],
      '243',
    );
    expect(stages).toHaveLength(5);
  });
});

describe('results that make no stage', () => {
  const ONLY_BASE = ['What is the area of the base? => 56'];

  it('uses a flagged step only if the answer is worked out from it and nothing else is', async () => {
    const lid = 'The area of the lid is $8 \\times 11 = 88$. Keep 88 in mind.';
    const flagged = await cut(BOX, [lid, BASE, VOLUME], '616', { flagged: [1, 2] });
    expect(flagged).toMatchObject({ asked: ONLY_BASE, dropped: ['ungrounded'] });
    const { asked } = await cut(BOX, [lid, BASE, VOLUME], '616', { flagged: [2] });
    expect(asked).toEqual(['What is the area of the lid? => 88']);
  });

  it('leaves out a link in a chain, and a power of zero', async () => {
    const steps = [
      'We have $x(x + 3) - (3x - 5) = x^2 + 3x - 3x + 5$.',
      'That is $x^2 + 3x - 3x + 5 = x^2 + 5$.',
      'Also $(-5/8)^0 = 1$, and we add 7 times 1 to $x^2 + 5$.',
    ];
    const { asked } = await cut(
      'Find the least value of $x(x + 3) - (3x - 5) + 7(-5/8)^0$.',
      steps,
      '12',
    );
    expect(asked).toEqual(['Simplify $x^2 + 3x - 3x + 5$. => x^2 + 5']);
  });

  it('says where an equation comes from, or leaves it out', async () => {
    const question = 'A wheel of width $w$ rolls for a minute. What is its area?';
    const ask = (lead: string) =>
      cut(question, [`${lead} $4w = 200$.`, 'So $w = 50$.', 'Then $50^2 = 2500$.'], '2500');
    expect(await ask('We get')).toMatchObject({ stages: [], dropped: ['unexplained'] });
    const { stages } = await ask('Four turns cover the whole track, so');
    expect(stages[0]!.input).toContain('Four turns cover the whole track, so $4w = 200$.');
  });

  it('leaves out a retracted result', async () => {
    const slip = [
      'The area of the side is $7 \\times 11 = 78$.',
      'With 78... wait, no, that is wrong.',
    ];
    expect((await cut(BOX, [...slip, BASE, VOLUME], '616')).asked).toEqual(ONLY_BASE);
  });

  it('leaves out a guess', async () => {
    const guess = 'Maybe the area of the lid is $8 \\times 11 = 88$. Keep 88 in mind.';
    expect((await cut(BOX, [guess, BASE, VOLUME], '616')).asked).toEqual(ONLY_BASE);
  });

  it.each([
    ['dead_end', 'The area of the lid is $8 \\times 11 = 88$.'],
    ['restates_given', 'The height of the box is 11.'],
    ['undefined_symbol', 'We have $4k + 6 = 42$, so $k = 9$. Keep 9 in mind.'],
    ['reveals_final_answer', 'The half of 616 cubes is $616 / 2 = 308$. Keep 308 in mind.'],
    ['reveals_own_answer', 'The rest of 40 out of 80 is $80 - 40 = 40$. Keep 40 in mind.'],
    ['duplicate', 'The area of the top is $8 \\times 7 = 56$.'],
  ])('counts %s', async (reason, step) => {
    const { asked, dropped } = await cut(BOX, [step, BASE, VOLUME], '616');
    expect(asked).toEqual(ONLY_BASE);
    expect(dropped).toEqual([reason]);
  });
});

it.each([
  ['\\dfrac{3\\sqrt{2}}{4}', '3√2/4'],
  ['x^{2} - 12{,}000', 'x² − 12000'],
  ['\\frac12 \\cdot \\pi', '(1/2)π'],
])('gives %s and %s the same tokens', (latex, plain) => {
  expect(tokenize(latex)).toBe(tokenize(plain));
});
