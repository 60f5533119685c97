import { expect, it } from 'vitest';
import { firstBalancedBraces } from '../../../src/answers/braces';

it('finds the brace that closes the first one', () => {
  expect(firstBalancedBraces('a} {b{c}} {d}')).toEqual({ open: 3, close: 8 });
  expect(firstBalancedBraces('{a} {b}', 1)).toEqual({ open: 4, close: 6 });
});

it('treats escaped braces as text, and a line break as no escape', () => {
  expect(firstBalancedBraces('{\\{1}')).toEqual({ open: 0, close: 4 });
  expect(firstBalancedBraces('{1\\\\}')).toEqual({ open: 0, close: 4 });
});

it('gives null when the brace never closes', () => {
  expect(firstBalancedBraces('{\\frac{1}{2}')).toBeNull();
  expect(firstBalancedBraces('none')).toBeNull();
});
