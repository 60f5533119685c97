import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LONGEST_CODE_BLOCK } from '../../../src/trace/fences';
import { cutSteps, Segmenter } from '../../../src/trace/segmenter';

const prose = (word) => `${word} goes on for a while here. `.repeat(12).trim();
const body = (functions) =>
  Array.from({ length: functions }, (_, n) => `def f${n}():\n    return "😀 ${prose('it')}"`).join(
    '\n\n\n',
  );
const texts = (text) => cutSteps(text).map((step) => step.text);

it.each([
  ['on its own', (code) => `\`\`\`python\n${code}\n\`\`\``],
  ['after a sentence', (code) => `Like so: \`\`\`python\n${code}\`\`\``],
  ['in tildes', (code) => `~~~\n\n${code}\n~~~`],
  ['around another', (code) => `\`\`\`\`md\n\`\`\`py\n${code}\n\`\`\`\n\n${code}\n\`\`\`\``],
  ['with Windows line ends', (code) => `\`\`\`py\n${code}\n\`\`\``.replaceAll('\n', '\r\n')],
])('keeps a code block whole: %s', (_, fence) => {
  for (const block of [fence(body(3)), fence(body(30))]) {
    for (const gap of ['\n\n', '\n']) {
      const steps = texts([prose('One'), block, prose('Two')].join(gap));
      expect(steps.filter((step) => step.includes(block))).toHaveLength(1);
    }
  }
});

it('cuts the prose between and after long blocks', () => {
  const block = `\`\`\`\n${body(10)}\n\`\`\``;
  expect(texts([block, prose('Two'), block].join('\n\n'))).toEqual([block, prose('Two'), block]);
});

it('cuts the text after a fence that never closes as prose', () => {
  const paragraphs = ['One', 'Two', 'Three'].map(prose).join('\n\n');
  const block = `\`\`\`py\n${body(3)}\n\`\`\``;
  expect(texts(`\`\`\`\n${paragraphs}`)).toHaveLength(3);
  expect(texts(`\`\`\`\n${paragraphs}\n\n${block}`).slice(1)).toEqual([
    prose('Two'),
    prose('Three'),
    block,
  ]);
});

it('holds a stream back only up to the bound, and dates the steps by it', () => {
  const text = `\`\`\`\n${`${prose('One')}\n\n`.repeat(200)}`;
  const segmenter = new Segmenter();
  const bound = 4 + LONGEST_CODE_BLOCK;
  expect(segmenter.push(text.slice(0, bound))).toEqual([]);
  const [first] = segmenter.push(text.slice(bound, bound + 1));
  expect(first.closed_at).toBe(bound + 1);
});

it('gives the same steps for any split of a stream, none before its text has arrived', () => {
  const pieces = [
    '```',
    '```py\n',
    '\n```\n',
    '~~~\n',
    '\n',
    '\n\n',
    ' ',
    '😀',
    prose('One'),
    body(4),
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }),
      fc.integer({ min: 1, max: 90 }),
      (parts, size) => {
        const letters = [...parts.join('')];
        const segmenter = new Segmenter();
        const steps = [];
        for (let at = 0; at < letters.length; at += size) {
          for (const step of segmenter.push(letters.slice(at, at + size).join(''))) {
            expect(step.closed_at).toBeGreaterThan(at);
            expect(step.closed_at).toBeLessThanOrEqual(at + size);
            steps.push(step);
          }
        }
        expect([...steps, ...segmenter.finish()]).toEqual(cutSteps(parts.join('')));
      },
    ),
    { numRuns: 150 },
  );
});
