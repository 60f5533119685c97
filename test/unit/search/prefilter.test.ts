import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { needOf } from '../../../src/corpus/search/needs';
import { prefilter } from '../../../src/corpus/search/prefilter';
import { readRecord } from '../../../src/formats/read-record';
import { escapeRegex, textMatcher } from '../../../src/table/text-search';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 600);
const PIECES = [
  ...'wait Check KELVIN straße οδός été 中文字 İı n u00e9 204 0.50 x^2 \\frac{a}{b} a/b'.split(' '),
  ...[...'ſ\u212aµǅ𐐀😀 \u00a0\n\t"\'\\/<>&+.,:)\u0001\ud800', ' ', ' ', ' '],
];
const text = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join(''));

const unicodeEscape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const inStrings = (change) => (value) =>
  JSON.stringify(value).replace(
    /"(?:[^"\\]|\\.)*"/gs,
    (string) =>
      `"${string.slice(1, -1).replace(/\\u....|\\.|[^]/gu, (unit, at) => (unit[0] === '\\' ? unit : change(unit, at)))}"`,
  );
const escaped = (character) => character.split('').map(unicodeEscape).join('');
/** As JavaScript, Python, PHP and .NET write JSON, and as nothing does but anything may. */
const WRITERS = [
  JSON.stringify,
  inStrings((c) => (c > '~' ? escaped(c) : c)),
  inStrings((c) => (c === '/' ? '\\/' : c)),
  inStrings((c) => (/[^\w ]/.test(c) ? escaped(c).toUpperCase().replaceAll('\\U', '\\u') : c)),
  // Not the letters and digits of an inner escape, which the manual lists as a limit.
  inStrings((c, at) => (at % 3 === 0 && !/[\da-fux]/i.test(c) ? escaped(c) : c)),
];
const python = (string) =>
  `'${string.replace(/[\\']/g, '\\$&').replace(/[^ -~]/gu, (c) => {
    const code = c.codePointAt(0);
    const [letter, digits] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return `\\${letter}${code.toString(16).padStart(digits, '0')}`;
  })}'`;

const chat = (question, content, more = {}) => [
  { role: 'user', content: question },
  { role: 'assistant', content, ...more },
];
const blocks = (a, b, c) => [
  ...[a, b].map((thinking) => ({ type: 'thinking', thinking })),
  ...[b, c].map((said) => ({ type: 'text', text: said })),
];
/** Each way in which reading joins, decodes or writes text. */
const SHAPES = [
  (a, b, c) => ({ question: a, response: `<think>${b}</think>${c}<think>${a}</think>` }),
  (a, b, c) => ({ question: a, steps: [b, c], options: [c, `or ${b}`] }),
  (a, b, c) => ({ messages: chat(a, blocks(a, b, c)) }),
  (a, b, c, write) => ({ messages: write(chat(a, write(blocks(a, b, c)))) }),
  (a, b, c) => ({ question: a, steps: `[${python(b)}, ${python(c)}]` }),
  (a, b, c) => ({ question: `${a}![x](data:image/png;base64,AAAA)${b}`, reasoning: c }),
  (a, b, c) => ({ question: a, response: `<think>${a}</think>${b} <|im_end|> ${c}` }),
  (a, b) => ({
    messages: chat(a, `<think>${b}</think>`, { tool_calls: [{ name: 'look up', exact: true }] }),
  }),
  () => ({
    trace: ['create', 'close', 'plan'].map((action) => ({
      ...{ action, state: '#@$.#', cost_from_start: 12, heuristic: 3 },
    })),
  }),
];

const record = fc
  .tuple(fc.constantFrom(...SHAPES), text, text, text, fc.constantFrom(...WRITERS))
  .map(([shape, a, b, c, write]) => Buffer.from(write(shape(a, b, c, write))));

const tracesOf = (json) =>
  readRecord({ json, line: 1 }, 1, {}).flatMap((entry) => entry.trace ?? []);

async function passes(json, query) {
  return prefilter(await needOf({ regex: false, caseSensitive: false, ...query }))(
    Buffer.from(json),
  );
}

describe('the pre-filter', () => {
  it('passes every record whose decoded text matches', async () => {
    let matched = 0;
    const cut = fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: 1, max: 30 }));
    const recase = fc.constantFrom('toString', 'toUpperCase', 'toLowerCase');
    const form = fc.constantFrom(
      null,
      (a, b) => `${a}${b}`,
      (a, b) => `(?:${a}|zzz)+(yyy)?${b}`,
      (a, b) => `zzz|(?<!zzz)${a}z*(${b})`,
    );
    await fc.assert(
      fc.asyncProperty(
        record,
        cut,
        recase,
        form,
        async (json, [which, at, length], method, pattern) => {
          const [trace] = tracesOf(json);
          fc.pre(trace !== undefined);
          const field = [...[trace.question, trace.reasoning, trace.reply][which % 3]];
          const part = field.slice(at % field.length).slice(0, length);
          const halves = [part.slice(0, length >> 1), part.slice(length >> 1)].map((half) =>
            half.join('')[method](),
          );
          const query = {
            text: pattern ? pattern(...halves.map(escapeRegex)) : halves.join(''),
            regex: pattern !== null,
            caseSensitive: false,
          };
          if (!textMatcher(query)(trace)) return;
          matched++;
          expect(await passes(json, query), `${query.text} in ${json}`).toBe(true);
        },
      ),
      { numRuns },
    );
    expect(matched).toBeGreaterThan(numRuns / 2);
  });

  it('finds a word at every distance from either end of a record', async () => {
    for (const word of ['é', 'qz', 'qzj', 'qzjvw', 'qzjvwxy', 'pigeonhole']) {
      const mayMatch = prefilter(word);
      for (let before = 0; before < 40; before++) {
        for (let after = 0; after < 40; after++)
          expect(mayMatch(Buffer.from(`{${'-'.repeat(before)}${word}${'-'.repeat(after)}}`))).toBe(
            true,
          );
      }
    }
  });

  it('passes a bare number that is shown in another notation', async () => {
    const json = '{"reasoning": "Divide.", "response": 1.25e-05}';
    expect(tracesOf(Buffer.from(json))[0].reply).toBe('0.0000125');
    expect(await passes(json, { text: '0.0000125' })).toBe(true);
  });

  it.each([
    { text: 'pigeonhole' },
    { text: 'étés' },
    { text: '31415' },
    { text: 'second guess' },
    { text: 'pigeon\\w+|second (?:try|attempt)', regex: true },
  ])('rules out a record without $text', async (query) => {
    const json =
      '{"reasoning": "I guess that the \\u00e9t\\u00e9 is the second of four seasons in all."}';
    expect(await passes(json, query)).toBe(false);
    expect(await passes(json.slice(0, -2), query)).toBe(true);
  });
});
