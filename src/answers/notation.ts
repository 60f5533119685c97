import { FUNCTION_NAMES } from './expression';
import { withDigits } from './number-words';

/** What each LaTeX command or Unicode symbol is written as. */
const SPELLINGS = new Map(
  Object.entries({
    '': '\\left \\right \\big \\Big \\bigl \\bigr \\Bigl \\Bigr \\bigg \\Bigg \\displaystyle \\! \\( \\) \\[ \\]',
    ' ': '\\, \\; \\: \\quad \\qquad ~',
    '\\frac': '\\dfrac \\tfrac \\cfrac',
    '\\binom': '\\dbinom \\tbinom',
    '\\sqrt ': '√',
    '\\cbrt ': '∛',
    '\\theta ': 'θ',
    '\\alpha ': 'α',
    '\\beta ': 'β',
    '\\lambda ': 'λ',
    '\\omega ': 'ω',
    '\\floor(': '\\lfloor ⌊',
    '\\ceil(': '\\lceil ⌈',
    ')': '\\rfloor ⌋ \\rceil ⌉ \\rangle ⟩',
    '(': '\\langle ⟨',
    '|': '\\lvert \\rvert \\vert \\mid',
    '*': '\\times \\cdot \\ast × · ⋅ ∙',
    '/': '\\div ÷ ⁄ ∕',
    '-': '− – —',
    ',': '、',
    '.': '。',
    '%': '\\%',
    '¤': '\\$',
    '{': '\\{ \\lbrace',
    '}': '\\} \\rbrace',
    '<': '\\lt',
    '>': '\\gt',
    '≤': '\\le \\leq \\leqslant ⩽',
    '≥': '\\ge \\geq \\geqslant ⩾',
    '≠': '\\ne \\neq',
    '≈': '\\approx',
    '±': '\\pm',
    '∓': '\\mp',
    '∪': '\\cup',
    '∈': '\\in',
    '∞': '\\infty',
    '∅': '\\emptyset \\varnothing',
    '°': '\\degree',
    π: '\\pi',
  }).flatMap(([spelling, sources]) => sources.split(' ').map((source) => [source, spelling])),
);

const WRAPPER =
  /\\(?:text(?:bf|it|rm|tt|normal)?|math(?:rm|bf|it|sf)|mbox|operatorname|boxed|fbox|bold(?:symbol)?) ?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/g;
const BARE_FUNCTION = new RegExp(
  `(?<![\\\\a-zA-Z])(?:${FUNCTION_NAMES.join('|')})(?![a-zA-Z])`,
  'g',
);
const MIXED_NUMBER =
  /(?<![\d.^_/]|\\[a-z]+ ?)(\d+)(?: ?\\frac ?(?:\{(\d+)\}|(\d)) ?(?:\{(\d+)\}|(\d))| (\d+)\/(\d+)(?![\d.]))/g;

function unwrap(text: string): string {
  // Twice, for \boxed{\text{…}}.
  return text.replace(WRAPPER, ' $1 ').replace(WRAPPER, ' $1 ');
}

function sumOfMixedNumber(all: string, ...groups: (string | undefined)[]): string {
  const [whole, top, bottom] = groups.slice(0, 7).filter(Boolean);
  return Number(top) < Number(bottom) ? `(${whole}+${top}/${bottom})` : all;
}

/** One notation for LaTeX, Markdown, Unicode and plain text. A dollar of money becomes `¤`. */
export function normalize(answer: string): string {
  const text = unwrap(answer.replace(/\s+/g, ' ').trim())
    .replace(/(?<=[\w)])\*\*(?=[\d(-])/g, '^')
    .replace(/\*\*|`/g, '')
    .replace(/[⁰¹²³⁴-⁹⁺⁻ⁿ]+/g, '^{$&}')
    .replace(/[₀-₉]+/g, '_{$&}')
    .replace(/[¼-¾⅐-⅞]/g, ' $&')
    .replace(/º/g, '°')
    .normalize('NFKC')
    .replace(/(?<=\d)(?:,\\! ?|\{,\}|\\,)(?=\d{3}(?!\d))/g, '')
    .replace(/\^ ?(?:\\circ|\{ ?\\circ ?\}|°)/g, '°')
    .replace(/\\mathbb ?\{?R\}?|^(?:all )?real numbers$/gi, '(-∞,∞)')
    .replace(/^(-?)\$(?=[^$]*$)/, '$1¤')
    .replace(/\\[a-zA-Z]+|\\.|[^ -}]/g, (symbol) =>
      symbol === '\\ ' ? ' ' : (SPELLINGS.get(symbol) ?? symbol),
    )
    .replace(/\$/g, '')
    .replace(/ +/g, ' ')
    .replace(/^ ?["“'*]([^"“”*]+)["”'*]\.? ?$/, '$1')
    .replace(/^ |(?<!\.)[.,;]? ?$/g, '')
    .trim()
    .replace(/<=/g, '≤')
    .replace(/>=/g, '≥')
    .replace(/\+\/-/g, '±')
    .replace(/(?<![a-zA-Z])pi(?![a-zA-Z])/g, 'π')
    .replace(/\b(?:[iI]nfinity|inf|oo)\b/g, '∞')
    .replace(/(?<=[)\]]) ?U ?(?=[([])/g, '∪')
    .replace(/(?<=\d) ?x ?(?=10\^)/g, '*')
    .replace(BARE_FUNCTION, '\\$&')
    .replace(/(?<![\d.])\d{1,3}(?: \d{3})+(?![\d/])/g, (digits, at: number, all: string) =>
      at === 0 && !/^ \d/.test(all.slice(digits.length)) ? digits.replaceAll(' ', '') : digits,
    )
    .replace(MIXED_NUMBER, sumOfMixedNumber);
  return withDigits(text);
}
