import {
  absolute,
  add,
  compareScalars,
  decimal,
  denoise,
  divide,
  factorial,
  multiply,
  negate,
  power,
  ratio,
  real,
  type Scalar,
  subtract,
} from './scalar';
import { allOf, type Verdict } from './verdict';

/** A formula's value: one for a constant, else one at each of the sample points. */
export type Samples = Scalar[];

/** Each variable lies near these in turn. Small and large points expose different terms. */
const SAMPLE_SCALES = [0.4, 0.9, 2.3, -1.1];
const MAX_DEPTH = 60;

const onReals = (compute: (x: number) => number) => (value: Scalar) =>
  real(value.im === 0 ? denoise(compute(value.re), Math.min(1, Math.abs(value.re))) : NaN);
const rounding = (round: (x: number) => number) => (value: Scalar) =>
  onReals((x) => round(Number(x.toPrecision(14))))(value);
const E = real(Math.E);
const ln = onReals(Math.log);

const FUNCTIONS: Record<string, (value: Scalar) => Scalar> = {
  sin: onReals(Math.sin),
  cos: onReals(Math.cos),
  tan: onReals(Math.tan),
  cot: onReals((x) => 1 / Math.tan(x)),
  sec: onReals((x) => 1 / Math.cos(x)),
  csc: onReals((x) => 1 / Math.sin(x)),
  arcsin: onReals(Math.asin),
  arccos: onReals(Math.acos),
  arctan: onReals(Math.atan),
  sinh: onReals(Math.sinh),
  cosh: onReals(Math.cosh),
  tanh: onReals(Math.tanh),
  ln,
  // Its base differs between fields, so a bare log equals neither ln nor a number.
  log: (value) => divide(ln(value), real(1.7320901)),
  exp: (value) => power(E, value),
  abs: absolute,
  floor: rounding(Math.floor),
  ceil: rounding(Math.ceil),
};
export const FUNCTION_NAMES = [...Object.keys(FUNCTIONS), 'sqrt', 'cbrt'];

const CONSTANTS = new Map<string, Scalar>([
  ['π', real(Math.PI)],
  ['∞', real(Infinity)],
  ['e', E],
  ['i', { re: 0, im: 1 }],
]);
const CLOSERS: Record<string, string> = { '(': ')', '{': '}', '[': ']' };

const NUMBER = /(\d+\.?\d*|\.\d+)(?:\\overline ?(?:\{(\d+)\}|(\d))|[eE]([-+]?\d+))?/y;
const COMMAND = /\\([a-zA-Z]+)/y;
const VARIABLE =
  /(?:[a-zA-Zα-ω]|\\(?:alpha|beta|gamma|delta|theta|lambda|mu|sigma|tau|phi|omega))(?:_(?:\w|\{\w+\}))?/y;
const FACTOR_START = /[a-zA-Zα-ω\\({]/;
/** Longer runs of letters are words, not products. */
const WORD = /(?<![\\a-zA-Z])(?!abc|xyz)(?:[a-zA-Z]{4}|(?=[a-z]?[a-z]?[aeou])[a-z]{3})/;

class NotAFormula extends Error {}
/** Made once: most of the cost of throwing is the stack trace. */
const NOT_A_FORMULA = new NotAFormula();

/** Evaluates while it parses, by recursive descent. */
class Evaluator {
  usesVariables = false;
  private at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly scale: number,
  ) {}

  whole(): Scalar {
    const value = this.sum();
    if (this.peek()) throw NOT_A_FORMULA;
    return value;
  }

  private peek(): string {
    while (this.text[this.at] === ' ') this.at++;
    return this.text[this.at] ?? '';
  }

  private take(symbol: string): boolean {
    const found = this.peek() === symbol;
    if (found) this.at++;
    return found;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    this.peek();
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private sumUntil(closer: string): Scalar {
    const value = this.sum();
    if (!this.take(closer)) throw NOT_A_FORMULA;
    return value;
  }

  private sum(): Scalar {
    let value = this.product();
    for (;;) {
      if (this.take('+')) value = add(value, this.product());
      else if (this.take('-')) value = subtract(value, this.product());
      else return value;
    }
  }

  private product(): Scalar {
    let value = this.signed();
    for (;;) {
      if (this.take('*')) value = multiply(value, this.signed());
      else if (this.take('/')) value = divide(value, this.signed());
      else if (FACTOR_START.test(this.peek())) value = multiply(value, this.signed());
      else return value;
    }
  }

  private signed(): Scalar {
    return this.nested(() => {
      if (this.take('-')) return negate(this.signed());
      if (this.take('+')) return this.signed();
      let value = this.atom();
      if (this.take('!')) value = factorial(value);
      if (this.take('°')) value = multiply(value, real(Math.PI / 180));
      return this.take('^') ? power(value, this.signed()) : value;
    });
  }

  private nested(read: () => Scalar): Scalar {
    if (++this.depth > MAX_DEPTH) throw NOT_A_FORMULA;
    const value = read();
    this.depth--;
    return value;
  }

  private atom(): Scalar {
    const number = this.match(NUMBER);
    if (number) {
      const [, digits = '', repeating, repeatingDigit, exponent] = number;
      const value = decimal(digits, repeating ?? repeatingDigit);
      return exponent ? multiply(value, power(ratio(10n), ratio(BigInt(exponent)))) : value;
    }
    const next = this.peek();
    const closer = CLOSERS[next];
    if (closer && this.take(next)) return this.sumUntil(closer);
    if (this.take('|')) return absolute(this.sumUntil('|'));
    const name = this.take('∞') ? '∞' : this.match(VARIABLE)?.[0];
    if (name) return CONSTANTS.get(name) ?? this.variable(name);
    return this.nested(() => this.command(this.match(COMMAND)?.[1] ?? ''));
  }

  private variable(name: string): Scalar {
    this.usesVariables = true;
    let hash = this.scale;
    for (const letter of name.replace(/[{}]/g, '')) {
      hash = Math.abs(Math.sin(hash * 97 + letter.charCodeAt(0)) * 1e4) % 1;
    }
    return real(this.scale * (0.6 + 0.5 * hash));
  }

  /** TeX takes one digit for an argument without braces: `\frac12`. */
  private texArgument(): Scalar {
    const digit = this.match(/\d/y);
    return digit ? decimal(digit[0]) : this.atom();
  }

  private command(name: string): Scalar {
    if (name === 'frac') return divide(this.texArgument(), this.texArgument());
    if (name === 'binom') {
      const [all, chosen] = [this.texArgument(), this.texArgument()];
      return divide(factorial(all), multiply(factorial(chosen), factorial(subtract(all, chosen))));
    }
    if (name === 'sqrt' || name === 'cbrt') {
      const degree = this.take('[') ? this.sumUntil(']') : ratio(name === 'sqrt' ? 2n : 3n);
      return power(this.atom(), divide(ratio(1n), degree));
    }
    const apply = Object.hasOwn(FUNCTIONS, name) && FUNCTIONS[name];
    if (!apply) throw NOT_A_FORMULA;
    if (name === 'log' && this.take('_')) {
      const base = this.atom();
      return divide(ln(this.operand()), ln(base));
    }
    if (!this.take('^')) return apply(this.operand());
    const exponent = this.atom();
    if (exponent.re !== -1) return power(apply(this.operand()), exponent);
    return this.command(`arc${name}`);
  }

  /** `\sin 2x \cos x` takes `2x`; `\sin(x) y` takes `x`. */
  private operand(): Scalar {
    if (this.peek() in CLOSERS) return this.atom();
    let value = this.signed();
    while (/[a-zα-ω]/.test(this.peek())) value = multiply(value, this.signed());
    return value;
  }
}

/** Evaluates a formula in the notation of `normalize`; null if it is not one. */
export function evaluate(text: string): Samples | null {
  if (WORD.test(text)) return null;
  const samples: Samples = [];
  try {
    for (const scale of SAMPLE_SCALES) {
      const evaluator = new Evaluator(text, scale);
      samples.push(evaluator.whole());
      if (!evaluator.usesVariables) break;
    }
  } catch (error) {
    if (error instanceof NotAFormula) return null;
    throw error;
  }
  return samples;
}

export const isConstant = (samples: Samples) => samples.length === 1;

export function combine<Result>(
  a: Samples,
  b: Samples,
  operate: (a: Scalar, b: Scalar) => Result,
): Result[] {
  const length = Math.max(a.length, b.length);
  return Array.from({ length }, (_, point) => operate(a[point] ?? a[0]!, b[point] ?? b[0]!));
}

export function compareSamples(a: Samples, b: Samples): Verdict {
  const verdicts = combine(a, b, compareScalars);
  if (verdicts.length === 1) return allOf(verdicts);
  const atNegative = verdicts.pop();
  // A point may lie outside a formula's domain, so two are enough.
  if (verdicts.includes('wrong')) return 'wrong';
  if (verdicts.filter((verdict) => verdict === 'right').length < 2) return 'unknown';
  // |x| and x: whether they are equal depends on a domain that the answer does not give.
  return atNegative === 'wrong' ? 'unknown' : 'right';
}
