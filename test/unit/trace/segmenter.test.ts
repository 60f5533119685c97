import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cutSteps, locateSteps, segment, Segmenter } from '../../../src/trace/segmenter';

const texts = (reasoning) => segment(reasoning).map(({ text }) => text);
const padded = (opening, length) => opening.padEnd(length, 'z');
const slice = (text, { start, end }) => [...text].slice(start, end).join('');
const withoutSpace = (text) => text.replace(/\s/g, '');

describe("PUMA's rule", () => {
  it.each([
    ['a numbered paragraph after 200 characters', padded('a', 200), padded('Second, b', 150), 2],
    ['"1. Next", which is not numbered', padded('a', 250), padded('1. Next', 150), 1],
    ['"1.5", which is', padded('a', 250), padded('1.5 ', 150), 2],
    ['two doubts within 1,200', padded('Wait', 600), padded('However', 600), 1],
    ['two doubts past 1,200', padded('Wait', 600), padded('However', 601), 2],
    ['a calculation after a short one', padded('x = 1', 199), padded('y = 2', 150), 1],
    ['a calculation after a long one', padded('x = 1', 200), padded('y = 2', 150), 2],
    ['set-up then calculation', padded('Given that', 500), padded('x = 1', 500), 1],
    ['doubt then calculation', padded('Wait', 110), padded('x = 1', 150), 2],
    ['anything after a step under 120', padded('Hence', 119), padded('Wait', 150), 1],
  ])('%s', (_, first, second, count) => {
    expect(texts(`${first}\n\n${second}`)).toHaveLength(count);
  });

  it('counts code points, and takes a line of white space for a blank one', () => {
    const first = '𝑥'.repeat(299);
    expect(texts(`  ${first} \n \t\n\n${padded('b', 150)}\n`)).toEqual([
      `${first}\n\n${padded('b', 150)}`,
    ]);
  });

  it('shows a short last step as part of the one before, which still closes where it did', () => {
    const reasoning = `${padded('a', 300)}\n\n${padded('b', 90)}\n\nc`;
    const [closed] = cutSteps(reasoning);
    expect(cutSteps(reasoning)).toHaveLength(2);
    expect(segment(reasoning)).toMatchObject([{ text: reasoning, closed_at: closed.closed_at }]);
  });

  it('closes a step only when the next paragraph has ended', () => {
    const segmenter = new Segmenter();
    expect(segmenter.push(`${padded('a', 300)}\n\n${padded('b', 300)}\n`)).toEqual([]);
    expect(segmenter.push('\nc')).toMatchObject([{ start: 0, end: 300, closed_at: 604 }]);
  });
});

describe('text that PUMA would leave as one giant step', () => {
  const sentence = (n) => `Sentence number ${n} says a little more about the problem.`;
  const sentences = Array.from({ length: 550 }, (_, n) => sentence(n));

  it('is left whole up to 2,000 characters', () => {
    expect(texts('word '.repeat(400).trim() + 's')).toHaveLength(1);
    expect(texts('word '.repeat(400).trim() + 'ss').length).toBeGreaterThan(1);
  });

  it('is cut at lines before sentences', () => {
    const lines = Array.from({ length: 8 }, (_, n) =>
      sentences.slice(10 * n, 10 * n + 10).join(' '),
    );
    expect(texts(lines.join('\n'))).toEqual(lines);
  });

  it.each([
    ['sentences', sentences.join(' '), /\.$/, 1400],
    ['Chinese', '我们先把两个数相加，再检查结果是否正确。'.repeat(400), /。$/, 600],
    ['one long word', '😀'.repeat(9000), /😀$/u, 1400],
  ])('gives steps of ordinary size for %s', (_, reasoning, ending, longest) => {
    const steps = segment(reasoning);
    for (const step of steps) {
      expect(step.text).toMatch(ending);
      expect(step.text).toBe(slice(reasoning, step));
      expect(step.end - step.start).toBeLessThan(longest);
    }
    expect(withoutSpace(steps.map(({ text }) => text).join(''))).toBe(withoutSpace(reasoning));
  });

  it('sizes and names Chinese paragraphs by what they say', () => {
    const paragraphs = [
      '题目给出了一个长方形的周长和面积，要我们找出它的两条边各有多长，我先把条件写下来，然后一步一步地往下推。',
      '因此两条边的长度分别是四和六，这两个数都是正整数，也符合长方形的定义，可以作为这道题的最终结果写下来。',
      '我再检查一遍：四加六再乘以二得到二十，四乘以六得到二十四，周长和面积都同给出的条件完全吻合，没有问题。',
    ];
    expect(segment(paragraphs.join('\n\n')).map(({ kind }) => kind)).toEqual([
      'setup',
      'conclude',
      'verify',
    ]);
  });
});

it('gives the same steps for any split of a stream, each as soon as it closes', () => {
  const piece = fc.constantFrom(
    ...['\n\n', '\n', ' ', '\n \n', 'Wait, no. ', 'x = 1. ', '😀', 'Thus. ', 'First, '],
    ...['word '.repeat(60), '汉字句子。'.repeat(40), 'z'.repeat(900), ' '.repeat(300)],
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 50, size: 'max' }), sizes, (pieces, chunkSizes) => {
      const text = pieces.join('');
      const segmenter = new Segmenter();
      const steps = [];
      for (let at = 0, n = 0; at < text.length; n++) {
        const before = [...text.slice(0, at)].length;
        const closed = segmenter.push(text.slice(at, (at += chunkSizes[n % chunkSizes.length])));
        for (const step of closed) {
          expect(step.closed_at).toBeGreaterThan(before);
          expect(step.closed_at).toBeLessThanOrEqual([...text.slice(0, at)].length);
        }
        steps.push(...closed);
      }
      expect([...steps, ...segmenter.finish()]).toEqual(cutSteps(text));
    }),
    { seed: 1, numRuns: 150 },
  );
});

it('locates given steps whose white space was rewritten, and refuses ones that are not there', () => {
  const reasoning = '😀 one \n\n\n two\n\nthree';
  expect(locateSteps(reasoning, ['😀 one\n\ntwo', 'three'])).toMatchObject([
    { start: 0, end: 13 },
    { start: 15, end: 20 },
  ]);
  expect(locateSteps(reasoning, ['three', 'two'])).toBeNull();
});
