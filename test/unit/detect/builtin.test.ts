import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { trackAnswers } from '../../../src/answers/stated-answer';
import { builtinDetector } from '../../../src/detect/builtin';

function score(question: string, steps: string[]) {
  const statedIn = trackAnswers(question);
  const scorer = builtinDetector.start(question);
  return steps.map((text) => scorer({ text, stated: statedIn(text) }));
}

const flags = (scores) => scores.map(({ redundancy }) => redundancy >= 0.5);

const ENGLISH = {
  question: 'A rectangle has perimeter 36 and is twice as long as it is wide. What is its area?',
  steps: [
    'Let the width be x, so that the length is 2x. The perimeter gives the equation 2(x + 2x) = 36.',
    'This simplifies to 6x = 36, so x = 6. The width is 6 and the length is 12.',
    'The area is the length times the width, 12 * 6 = 72. So the answer is 72.',
    "Wait, let me check again. The width is 6 and the length is 12, so the perimeter is 2(6 + 12) = 36. That's correct.",
    'Alternatively, half the perimeter is 18. Splitting it 2 to 1 gives 12 and 6, so the area is 72. Same result.',
    'So the area is 12 * 6 = 72, and the answer is 72.',
  ],
};
const CHINESE = {
  question: '一个长方形的周长是36厘米，长是宽的2倍，求它的面积。',
  steps: [
    '设宽为x厘米，那么长就是2x厘米。周长等于长与宽之和的两倍，可以列出方程 2(x+2x)=36。',
    '化简得 6x=36，解得 x=6。于是宽是6厘米，长是12厘米。',
    '面积等于长乘以宽，即 12×6=72 平方厘米。所以答案是72。',
    '等等，让我再检查一下。宽是6厘米，长是12厘米，周长是 2(6+12)=36，没错。',
    '换一种方法验证：半周长是18，按2比1分配，长12，宽6，面积还是72，结果一致。',
    '嗯，再确认一遍，面积是 12×6=72 平方厘米。所以答案是72。',
  ],
};
const TRAIN = 'The train covers 120 km in 2 hours, so its speed is 120 / 2 = 60 km per hour.';
const BRIDGE = 'The bridge failed because wind excited its twisting mode.';
const SKY = '瑞利散射的强度与波长的四次方成反比，短波更容易被散射。';

describe('the builtin detector', () => {
  it.each([ENGLISH, CHINESE])(
    'flags the checks, not the working: $question',
    ({ question, steps }) => {
      const scores = score(question, steps);
      expect(flags(scores)).toEqual([false, false, false, true, true, true]);
      expect(scores[3].repeats).toBe(2);
      expect(scores[5].repeats).toBe(3);
    },
  );

  it.each([
    [TRAIN, TRAIN],
    [TRAIN, 'So the train covers 120 km in 2 hours, and its speed is 120 / 2 = 60 km per hour.'],
    [BRIDGE, BRIDGE.toUpperCase()],
    [SKY, SKY],
    ['It is 5.', 'It is 5.'],
    ['Мост разрушился из-за крутильных колебаний.', 'Мост разрушился из-за крутильных колебаний.'],
  ])('flags a repeat at step 2: %s', (first, second) => {
    const scores = score('Why?', [first, second]);
    expect(flags(scores)).toEqual([false, true]);
    expect(scores.map(({ repeats }) => repeats)).toEqual([null, 1]);
  });

  it.each([
    [BRIDGE, 'Engineers later added stiffening trusses under the deck.'],
    [SKY, '人眼对紫光不敏感，而且一部分紫光在高层大气中就消失了。'],
  ])('passes a new second step, and names no source: %s', (first, second) => {
    const scores = score('Why?', [first, second]);
    expect(flags(scores)).toEqual([false, false]);
    expect(scores[1].repeats).toBeNull();
  });

  it('passes the reworking of a wrong answer, and flags a swing back to it', () => {
    const question =
      'A garden is 18 m by 11 m. A fence runs around it, except for a 3 m gate. Fencing costs $14 per metre. What is the cost of the fence?';
    const scores = score(question, [
      'The fence follows the edge of the garden, so I need the perimeter. Adding the sides gives 18 + 11 = 29 metres.',
      'Leaving out the gate, 29 - 3 = 26 metres need fencing. At $14 each, that is 26 * 14 = 364. So the answer is 364.',
      'Let me double-check the product: 26 * 14 = 260 + 104 = 364. Yes, the answer is 364.',
      "Wait, the two long sides alone are 36 metres, which is more than my whole perimeter of 29. That doesn't make sense.",
      'I added only two of the four sides. A rectangle has two lengths and two widths, so 364 is incorrect.',
      'The perimeter is really 2 * (18 + 11) = 58 metres, and without the gate that leaves 58 - 3 = 55 metres.',
      'The cost is then 55 * 14 = 770 dollars. So the answer is 770.',
      'Let me check again: 58 - 3 = 55, and 55 * 14 = 770. Yes, the answer is 770.',
      'Hmm, or maybe it is 26 * 14 = 364 after all. So the answer is 364.',
      'No, the perimeter is 58 and the cost is 55 * 14 = 770. So the answer is 770.',
    ]);
    expect(flags(scores).slice(5)).toEqual([false, false, true, true, true]);
  });

  it('names the question when a step restates it', () => {
    const restated = `The problem says: ${ENGLISH.question}`;
    expect(score(ENGLISH.question, [restated])[0].repeats).toBe(0);
    expect(score(ENGLISH.question, [...ENGLISH.steps, restated]).at(-1).repeats).toBe(0);
  });

  it('passes 200 steps of progress, then flags a copy of the tenth', () => {
    let term = 7;
    const steps = Array.from({ length: 200 }, (_, index) => {
      const previous = term;
      term = (31 * term + 17) % 9973;
      return `For n = ${index + 1}, the term is 31 * ${previous} + 17 = ${31 * previous + 17}, which leaves ${term} modulo 9973.`;
    });
    const question = 'Find the 200th term of a(n+1) = 31 a(n) + 17 mod 9973, where a(0) = 7.';
    const scores = score(question, [...steps, steps[9]]);
    expect(flags(scores)).toEqual([...steps.map(() => false), true]);
    expect(scores[200].repeats).toBe(10);
  });

  it('flags every turn of a loop of 5,000 steps', () => {
    const steps = Array.from({ length: 5000 }, (_, index) => [TRAIN, BRIDGE][index % 2]);
    const loop = score('Why?', steps).slice(2);
    expect(flags(loop)).not.toContain(false);
    expect(loop.map(({ repeats }) => steps[repeats - 1])).toEqual(steps.slice(2));
  });

  it('reads a huge step to its end', () => {
    const huge = Array.from({ length: 100_000 }, (_, index) => `x${index} = ${7 * index}`).join(
      ', ',
    );
    const scores = score('Why?', [huge, BRIDGE, huge.slice(-huge.length / 4)]);
    expect(scores[2].repeats).toBe(1);
  });

  it('keeps traces apart when they are scored in turns', () => {
    const scorers = [ENGLISH, CHINESE].map(({ question }) => builtinDetector.start(question));
    const inTurns = ENGLISH.steps.map((text, index) => {
      scorers[1]({ text: CHINESE.steps[index], stated: '1' });
      return scorers[0]({ text, stated: null });
    });
    const alone = builtinDetector.start(ENGLISH.question);
    expect(inTurns).toEqual(ENGLISH.steps.map((text) => alone({ text, stated: null })));
  });

  it('gives any text a probability of four decimals and an earlier source', () => {
    const text = fc.oneof(
      fc.string(),
      fc.string({ unit: 'binary' }),
      fc.constantFrom('\ud800', TRAIN),
    );
    fc.assert(
      fc.property(text, fc.array(text), (question, steps) => {
        score(question, steps).forEach(({ redundancy, repeats }, index) => {
          expect(String(redundancy)).toMatch(/^(0|1|0\.\d{1,4})$/);
          expect(repeats ?? 0).toBeLessThanOrEqual(index);
        });
      }),
    );
  });
});
