/**
 * Text as space-separated tokens, with a space at each end. LaTeX and plain spellings of one
 * value give the same tokens, so a result can be looked up however it was written.
 */
export type Tokens = string & { readonly brand: 'tokens' };

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const SUBSCRIPTS = '₀₁₂₃₄₅₆₇₈₉';

/** An empty spelling drops the token. */
const SPELLINGS = new Map<string, string>([
  ...(
    'frac dfrac tfrac left right cdot times text textbf mathbf mathrm boxed quad qquad circ ' +
    'displaystyle overline overrightarrow vec begin end pmatrix bmatrix operatorname mbox'
  )
    .split(' ')
    .map((word): [string, string] => [word, '']),
  ...Object.entries({
    '}{': '/',
    div: '/',
    '÷': '/',
    '−': '-',
    '–': '-',
    '√': 'sqrt',
    '≡': '=',
    equiv: '=',
    pmod: 'mod',
    bmod: 'mod',
    modulo: 'mod',
    '∞': 'infty',
    '±': 'pm',
    π: 'pi',
    θ: 'theta',
    α: 'alpha',
    β: 'beta',
    γ: 'gamma',
    λ: 'lambda',
    ω: 'omega',
    φ: 'phi',
  }),
]);

const TOKEN =
  /\d{1,3}(?:(?:,|\{,\}|,\\!)\d{3})+(?!\d)|\d+(?:\.\d+)?|[A-Za-z]+|[\^_][{(]?\d+|[⁰¹²³⁴-⁹]+|[₀-₉]+|\}\{|[-+=/<>!−–÷√≡∞±]|\p{L}/gu;

const digitsOf = (script: string, digits: string) =>
  Array.from(script, (digit) => digits.indexOf(digit)).join('');

function spell(token: string): string {
  if (token.length === 1 && token < '\x7F') return token;
  const first = token.charAt(0);
  if (first >= 'A' && first <= 'z' && first !== '^' && first !== '_')
    return SPELLINGS.get(token) ?? token.toLowerCase();
  if (first >= '0' && first <= '9') {
    return token.length < 3 ? token : token.replace(/[^\d.]|\.0+$/g, '');
  }
  if (first === '^' || first === '_') return token.replace(/[{(]/, '');
  if (SUPERSCRIPTS.includes(first)) return `^${digitsOf(token, SUPERSCRIPTS)}`;
  if (SUBSCRIPTS.includes(first)) return `_${digitsOf(token, SUBSCRIPTS)}`;
  return SPELLINGS.get(token) ?? token;
}

export function tokenize(text: string): Tokens {
  const tokens = [''];
  const braced = text.includes('frac') ? text.replace(/frac ?(\d)(\d)/g, 'frac{$1}{$2}') : text;
  for (const token of braced.match(TOKEN) ?? []) {
    const spelled = spell(token);
    if (spelled) tokens.push(spelled);
  }
  return `${tokens.join(' ')} ` as Tokens;
}

export const tokenList = (tokens: Tokens): string[] => tokens.split(' ').slice(1, -1);

export const numbersIn = (text: string) =>
  tokenList(tokenize(text)).filter((token) => /^\d/.test(token));

export function mentions(text: Tokens, value: Tokens): boolean {
  return value.length > 1 && text.includes(value);
}

const BEFORE_RESULT =
  / (?:=|is|are|be|was|equals?|to|gives?|gets?|yields?|leaves|makes|have|has|s|of|or|and|us|also|just|indeed|[为是得于有])$/;
const GOES_ON = /^(?:[-+/!^_]|\d|sqrt |pi |[b-z] )/;

/** Whether the text gives `value` as the outcome of something, and not merely as an operand. */
export function presents(text: Tokens, value: Tokens): boolean {
  if (value.length <= 1) return false;
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
    const after = text.slice(at + value.length, at + value.length + 6);
    const before = text.slice(Math.max(0, at - 8), at);
    if (BEFORE_RESULT.test(before) && (!GOES_ON.test(after) || /^(?:- |\d)/.test(after)))
      return true;
  }
  return false;
}

/** A short value turns up everywhere, so it counts only where it is an outcome. */
export const gives = (text: Tokens, value: Tokens) =>
  (value.length > 5 ? mentions : presents)(text, value);
