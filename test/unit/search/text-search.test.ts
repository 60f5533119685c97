import { describe, expect, it } from 'vitest';
import { textMatcher } from '../../../src/table/text-search';

const find = (text, trace, flags = {}) =>
  textMatcher({ text, regex: false, caseSensitive: false, ...flags })({
    ...{ question: '', reasoning: '', reply: '' },
    ...trace,
  });

describe('textMatcher', () => {
  it('gives the first match, with its span in code points', () => {
    expect(find('SUM', { reasoning: '😀𝑥 the\n\nsum is', reply: 'sum' })).toEqual({
      field: 'reasoning',
      start: 8,
      end: 11,
      snippet: { before: '😀𝑥 the ', match: 'sum', after: ' is' },
    });
  });

  it('takes a text literally, and a pattern only when asked', () => {
    expect(find('a.c', { reply: 'abc' })).toBeNull();
    expect(find('\\boxed{(1)}', { reply: 'so \\boxed{(1)}' })?.start).toBe(3);
    expect(find('^a.c$', { reply: 'x\nabc\ny' }, { regex: true })?.start).toBe(2);
  });

  it('folds case in every script, unless told not to', () => {
    expect(find('ΟΔΟΣ ÉTÉ 𐐀', { question: 'οδος été 𐐨' })?.end).toBe(10);
    expect(find('Wait', { question: 'wait' }, { caseSensitive: true })).toBeNull();
  });

  it('never splits a surrogate pair in a snippet', () => {
    const { snippet } = find(
      'x.*x',
      { reply: `${'😀'.repeat(99)}.x${'😀'.repeat(200)}x${'😀'.repeat(99)}` },
      { regex: true },
    );
    expect(Object.values(snippet).every((part) => part.isWellFormed() && part.includes('…'))).toBe(
      true,
    );
  });

  it('names what is wrong with a query', () => {
    expect(() => find('(a', {}, { regex: true })).toThrow('invalid: unterminated group');
    expect(() => find('a'.repeat(2001), {})).toThrow('limit of 2000');
  });
});
