import { type Verdict, verdictOf } from './verdict';

/** A complex number, with its exact ratio for as long as it is rational and of a bounded size. */
export interface Scalar {
  re: number;
  im: number;
  exact?: { top: bigint; bottom: bigint };
}

/** About 20,000 digits. */
const MAX_BITS = 65_536;
const MAX_EXACT = 1n << BigInt(MAX_BITS);
const MAX_FACTORIAL = 1_000;
const TOLERANCE = 1e-12;
/** Above this, the tolerance would hide a difference of 1. */
const MAX_TRUSTED = 0.1 / TOLERANCE;
const ROUNDING_NOISE = 1e-14;

export const real = (re: number): Scalar => ({ re, im: 0 });
const UNDEFINED = real(NaN);
const size = ({ re, im }: Scalar) => Math.hypot(re, im);

export function ratio(top: bigint, bottom = 1n): Scalar {
  if (bottom < 0n) return ratio(-top, -bottom);
  if (bottom === 0n || bottom > MAX_EXACT || top > MAX_EXACT || -top > MAX_EXACT) return UNDEFINED;
  return { re: Number(top) / Number(bottom), im: 0, exact: { top, bottom } };
}

/** `12.5`, with `repeating` digits after it for ever. */
export function decimal(digits: string, repeating = ''): Scalar {
  const [whole = '', fraction = ''] = digits.split('.');
  const scale = 10n ** BigInt(fraction.length);
  const nines = repeating ? 10n ** BigInt(repeating.length) - 1n : 1n;
  return ratio(BigInt(whole + fraction) * nines + BigInt(repeating), scale * nines);
}

function integerOf({ exact }: Scalar): bigint | null {
  return exact && exact.top % exact.bottom === 0n ? exact.top / exact.bottom : null;
}

/** Zero where `value` is only what rounding left of numbers as large as `scale`. */
export function denoise(value: number, scale: number): number {
  return Math.abs(value) < ROUNDING_NOISE * scale ? 0 : value;
}

export function add(a: Scalar, b: Scalar): Scalar {
  const [x, y] = [a.exact, b.exact];
  if (x && y) return ratio(x.top * y.bottom + y.top * x.bottom, x.bottom * y.bottom);
  return { re: denoise(a.re + b.re, Math.abs(a.re)), im: denoise(a.im + b.im, Math.abs(a.im)) };
}

export function negate({ re, im, exact }: Scalar): Scalar {
  return exact ? ratio(-exact.top, exact.bottom) : { re: -re, im: 0 - im };
}

export const subtract = (a: Scalar, b: Scalar) => add(a, negate(b));

export function multiply(a: Scalar, b: Scalar): Scalar {
  if (a.exact && b.exact) return ratio(a.exact.top * b.exact.top, a.exact.bottom * b.exact.bottom);
  if (a.im === 0 && b.im === 0) return real(a.re * b.re);
  return { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re };
}

export function divide(a: Scalar, b: Scalar): Scalar {
  if (b.exact) return multiply(a, ratio(b.exact.bottom, b.exact.top));
  const square = b.re ** 2 + b.im ** 2;
  return multiply(a, { re: b.re / square, im: -b.im / square });
}

export function absolute(value: Scalar): Scalar {
  if (!value.exact) return real(size(value));
  return value.exact.top < 0n ? negate(value) : value;
}

export function power(base: Scalar, exponent: Scalar): Scalar {
  const whole = integerOf(exponent);
  if (base.exact && whole !== null) {
    const { top, bottom } = base.exact;
    const bits = Math.max(top.toString(2).length, bottom.toString(2).length) - 1;
    if (Math.max(bits, 1) * Math.abs(Number(whole)) > MAX_BITS) return UNDEFINED;
    if (whole < 0n) return ratio(bottom ** -whole, top ** -whole);
    return ratio(top ** whole, bottom ** whole);
  }
  if (base.im === 0 && exponent.im === 0) {
    if (base.re >= 0 || whole !== null) {
      const result = base.re ** exponent.re;
      // An overflow is not infinity, and an underflow is not zero.
      return result === Infinity || (result === 0 && base.re !== 0) ? UNDEFINED : real(result);
    }
    const isOddRoot = exponent.exact?.top === 1n && exponent.exact.bottom % 2n === 1n;
    if (isOddRoot) return real(-((-base.re) ** exponent.re));
  }
  const logarithm = { re: Math.log(size(base)), im: Math.atan2(base.im, base.re) };
  const { re, im } = multiply(exponent, logarithm);
  const length = Math.exp(re);
  return { re: length * denoise(Math.cos(im), 1), im: length * denoise(Math.sin(im), 1) };
}

export function factorial(value: Scalar): Scalar {
  const whole = integerOf(value);
  if (whole === null || whole < 0n || whole > MAX_FACTORIAL) return UNDEFINED;
  let product = 1n;
  for (let factor = 2n; factor <= whole; factor++) product *= factor;
  return ratio(product);
}

export function compareScalars(a: Scalar, b: Scalar): Verdict {
  if (a.exact && b.exact) {
    return verdictOf(a.exact.top * b.exact.bottom === b.exact.top * a.exact.bottom);
  }
  const largest = Math.max(size(a), size(b));
  if (Number.isNaN(largest)) return 'unknown';
  if (largest === Infinity) {
    const overflowed = [a, b].some((value) => value.exact && size(value) === Infinity);
    return overflowed ? 'unknown' : verdictOf(a.re === b.re);
  }
  if (Math.hypot(a.re - b.re, a.im - b.im) > TOLERANCE * largest) return 'wrong';
  return largest < MAX_TRUSTED ? 'right' : 'unknown';
}
