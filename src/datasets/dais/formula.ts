import { memoize } from '../../answers/memoize';
import { splitOutside } from '../../answers/value';

/** One run of equal things, such as `a = b + 1 = 3`. A lone expression has one member. */
export interface Chain {
  members: string[];
  /** Set for a congruence. */
  modulus: string | null;
  /** Whether an arrow leads to it from the chain before. */
  implied: boolean;
}

const ARROW = /\\(?:Rightarrow|implies|Longrightarrow|iff|Leftrightarrow|rightarrow)(?![a-z])|[⇒→]/;
const CHAIN_BREAK = new RegExp(
  `${ARROW.source}|\\\\q?quad|\\\\text\\{ ?(?:or|and|so|或),? ?\\}|，|(?<!\\\\)(?:;|,(?= ))`,
  'y',
);
const HAS_BREAK = new RegExp(CHAIN_BREAK.source);
const SIMPLE = /^\w{1,3}$/;
const EQUALS = /=|\\equiv|≡/y;
const HAS_EQUALS = new RegExp(EQUALS.source);
const APPROXIMATION = /\\approx|≈/;
const OTHER_RELATION = /[<>≤≥≠]|\\(?:[lg]eq?|neq?|in|to|mid|sim|[lc]?dots)(?![a-z])|\.\.\./;
const MODULUS = /\(?\\?\b[pb]?mod\b ?\{?(\w+)\}?\)?/;
const UNIT = /(?:\\[ ,;] ?)?\\(?:text|mathrm|mbox)\{[^{}]*\}(?:\^\{?\d\}?)?$/;

/** A formula's equalities and lone expressions. Inequalities and approximations are left out. */
export function chainsOf(formula: string): Chain[] {
  if (SIMPLE.test(formula)) return [{ members: [formula], modulus: null, implied: false }];
  const chains: Chain[] = [];
  let implied = false;
  const isList = /^[-\d]/.test(formula) && !/=|\\equiv|≡|\\quad/.test(formula);
  const { parts, cuts } =
    isList || !HAS_BREAK.test(formula)
      ? { parts: [formula], cuts: [] }
      : splitOutside(formula, CHAIN_BREAK);
  for (const [at, part] of parts.entries()) {
    implied ||= ARROW.test(cuts[at - 1] ?? '');
    const exact = part.split(APPROXIMATION)[0]!.replaceAll('\\$', '');
    if (exact === '') continue;
    const modulus = MODULUS.exec(exact)?.[1] ?? null;
    const members = (HAS_EQUALS.test(exact) ? splitOutside(exact, EQUALS).parts : [exact]).map(
      (text, index) => {
        const member = modulus ? text.replace(MODULUS, '').trim() : text;
        return (index > 0 && /^[^\\]|^\\(?!text)/.test(member) ? member.replace(UNIT, '') : member)
          .replace(/\\[ ,;]?$/, '')
          .trim();
      },
    );
    if (!members.includes('') && !OTHER_RELATION.test(exact)) {
      chains.push({ members, modulus, implied });
    }
    implied = false;
  }
  return chains;
}

const GREEK = 'alpha|beta|gamma|delta|Delta|theta|lambda|mu|sigma|phi|varphi|omega|rho|tau|ell';
const LETTER = `(?:\\\\(?:${GREEK})(?![a-z])|[A-Za-zα-ορ-ω])(?:_(?:\\w|\\{[\\w +-]{1,8}\\})|'(?!\\())?`;
const SYMBOL = new RegExp(
  `\\\\(?:text|textbf|mathrm|mbox|operatorname|begin|end)\\{[^{}]*\\}|sqrt|sin|cos|tan|log|C\\(\\d+, ?\\d+\\)|${LETTER}|\\\\[A-Za-z]+`,
  'g',
);
const IS_SYMBOL = new RegExp(`^(?![ie]$)${LETTER}$`);

/** `a_1` and `a_n` are explained together, and apart from `a`. */
export const familyOf = (symbol: string) => symbol.replace(/_.*/, '_');

/** The letters that stand for something. `i` and `e` are constants. */
export const symbolsOf = memoize((formula): readonly string[] =>
  [...new Set(formula.match(SYMBOL))].filter((symbol) => IS_SYMBOL.test(symbol)),
);

export function substitute(formula: string, symbol: string, value: string): string {
  if (!formula.includes(symbol)) return formula;
  return formula.replace(SYMBOL, (found) => (found === symbol ? `(${value})` : found));
}

export const isConstant = (formula: string) =>
  symbolsOf(formula).length === 0 &&
  !formula.replace(/(?<=[\d}]) ?\\text\{[^{}]*\}/g, '').includes('\\text');

export const isVariable = (formula: string) => IS_SYMBOL.test(formula);

/** The name in `\text{Total cost}`. */
export function wordsOf(member: string): string | null {
  return /^\\text(?:bf)?\{([^{}]+)\}$/.exec(member)?.[1]?.trim() ?? null;
}

/** Whether the member names one thing, as `x_1`, `AB`, `f(2)` and `\cos A` do. */
export function isName(member: string): boolean {
  if (/(?:[\d²]|\))\(|^\([^(),]*\)/.test(member.replace(/_\{?\d+\}?/g, ''))) return false;
  const outside = member.replace(/\([^()]*\)|_\{[^{}]*\}+|\^\{[^{}]*\}/g, '');
  return !/^\d|[-+*/×·]|\\(?:[dt]?frac|cdot|times|sqrt)/.test(outside) && /[A-Za-z]/.test(outside);
}

/** Roughly how much work an expression asks for. */
export function operationCount(expression: string): number {
  return (
    expression.match(
      /(?!^)[-+]|[*/×·÷^!²³√]|\\(?:[dt]?frac|cdot|times|div|sqrt|d?binom|sin|cos|tan|log|gcd|lfloor|lceil)|[\d)C]\(/g,
    )?.length ?? 0
  );
}

/** Whether a constant still has arithmetic on plain numbers left in it. */
export function isUnfinished(constant: string): boolean {
  return /\d ?(?:[-+*×·]|\\times|\\cdot|\\div) ?\(?[\d.]+(?![\d.]| ?(?:\\sqrt|\\pi|[i√π^]))|\d\(|binom/.test(
    constant,
  );
}
