import { isConstant } from './expression';
import { memoize } from './memoize';
import { readAnswer } from './reading';
import { isMeasure } from './units';
import { isMathematical, splitOutside, type Value } from './value';

/** An answer found in running text, and the string index after it. */
export interface Found {
  answer: string;
  end: number;
}

const MAX_PHRASE = 400;
const OPENING =
  /^[\s:：*]*(?:(?:indeed|just|simply|still|exactly|actually|definitely|also|again|then|therefore|equal to|approximately|about|probably|likely),? )*\**/;
const MATHS = new RegExp(
  `(?:${[
    /\$\$[^$]+\$\$|\\\[[^]+?\\\]|\\\([^]+?\\\)|\$[^$\n]+\$(?!\d)|\$(?=\d)/,
    /\\(?:text|mathrm|mbox|begin|end)\{[^{}]*\}|\\[a-zA-Z]+|\\[^[\]()]/,
    /\d+(?:\.\d+)?(?! \()|\d+(?:\.\d+)?(?= \([^)]*\) ?[-+*/=^])|\.\d+/,
    /(?:sqrt|cbrt|pi|sin|cos|tan|cot|sec|csc|log|ln|infinity)(?![a-z])/,
    /(?!(?:[aAI]|i(?=\.e)|e(?=\.g))(?: [a-z]{2}|['’]|\.[eg]))[a-zA-Z](?![a-zA-Z])|[A-Z]{2,4}\b|(?:ab|bc|ac|xy|yz|xz|mn|pq)\b/,
    /(?:and|or) |\*(?!\*)|!(?= ?[-+*/=)}.])|(?<=[!*/×] ?\d{1,4})!/,
    /[-+/^_=<>()[\]{}|&,% °±×·÷⁄−√∛π∞≈≤≥∪∈²³¹⁰-₉¼-¾α-ω€£]/,
  ]
    .map(({ source }) => source)
    .join('|')})+(?:\\d+(?:\\.\\d+)?)?|\\d+(?:\\.\\d+)?`,
  'y',
);
const DELIMITERS = /\\[[\]()]|\$(?=[^$]*\$)|(?<=\$[^$]*)\$/g;
const DANGLING = new Set([' ', ',', '.', '(', '\n']);
/** The number goes on in words: "3 times the radius", "5 more than", "2 or so". */
const UNFINISHED =
  /^ ?(?:times (?!in|a\b|per)\S|(?:plus|minus|over|divided|multiplied|choose|more than|less than|squared|cubed|factorial|mod|modulo|to the|raised|or (?:more|less|fewer)|out of)\b|\.\.\.|…|:\d|[a-z]{0,2}\d|(?:st|nd|rd|th)\b|-[a-z])/;
const UNIT =
  /^(?: (?:square |cubic )?[a-zA-Z]+(?:\/[a-z]+| per [a-z]+|\^?[23²³])?|[万亿]|[厘毫千]?[米克])/;
const EQUALS = /=|≈|\\approx/y;
const NEXT_ASSIGNMENT = /(?:,|\b(?:and|or)\b\W{0,3}) ?[a-zA-Z]\w{0,2}$/;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

function trimDangling(phrase: string): string {
  let end = phrase.length;
  for (;;) {
    if (DANGLING.has(phrase[end - 1]!)) end--;
    else if (phrase.endsWith(' and', end)) end -= 4;
    else if (phrase.endsWith(' or', end)) end -= 3;
    else return phrase.slice(0, end).trim();
  }
}

function isClosed(value: Value): boolean {
  if (value.kind === 'quantity') return isConstant(value.samples);
  if (value.kind === 'relation') return value.name !== undefined && isClosed(value.right);
  return 'items' in value ? value.items.every(isClosed) : value.kind === 'numeral';
}

/** Whether the text is a number, a tuple or the like, with no free variable. */
export function isConcrete(text: string): boolean {
  if (PLAIN_NUMBER.test(text)) return true;
  return isClosed(readAnswer(text).value);
}

/** The end of a calculation: 12 from `3 × 4 = 12`. An equation or a list of them stays whole. */
function resultOf(formula: string): string {
  const { parts, cuts } = splitOutside(formula, EQUALS);
  if (cuts.length === 0) return formula;
  if (parts.slice(0, -1).some((part) => NEXT_ASSIGNMENT.test(part))) {
    return formula;
  }
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (cuts.at(-1) !== '=' && isConcrete(parts.at(-2)!)) return parts.at(-2)!;
  const isCurve = /x.*[-+].*y|y.*[-+].*x/.test(first) && /\d[xy]|\^/.test(first);
  return parts.length === 2 && (isCurve || !isConcrete(last)) ? formula : last;
}

const answerOf = memoize((phrase) => {
  const result = resultOf(trimDangling(phrase.replace(DELIMITERS, '')));
  const answer = result.replace(/^\\boxed\{(.*)\}$/, '$1');
  return PLAIN_NUMBER.test(answer) || isMathematical(readAnswer(answer).value) ? answer : null;
});

/** Reads the mathematics that starts at `from` and ends where the prose resumes. */
export function mathsAt(text: string, from: number): Found | null {
  const window = text.slice(from, from + MAX_PHRASE);
  const start = OPENING.exec(window)![0].length;
  MATHS.lastIndex = start;
  const run = MATHS.exec(window)?.[0];
  if (!run || start + run.length === MAX_PHRASE) return null;
  const phrase = trimDangling(run);
  const rest = window.slice(start + phrase.length);
  if (!phrase || UNFINISHED.test(rest)) return null;
  const answer = PLAIN_NUMBER.test(phrase) ? phrase : answerOf(phrase);
  if (answer === null) return null;
  const word = UNIT.exec(rest)?.[0] ?? '';
  const unit = word && word !== ' in' && isMeasure(word.trim()) ? word : '';
  return { answer: answer + unit, end: from + start + phrase.length + unit.length };
}

/** Whether the sentence, or its main clause, ends at `index`, give or take a noun. */
export function endsClause(text: string, index: number): boolean {
  return /^\**(?: (?!(?:is|are|was|does|would|gives|works|fails|not|if|when)\b)[a-z]+){0,3}\**\s?(?:[.!\n]|$|, (?:which|as|since|so|because)\b)|^\s?\p{Script=Han}{0,2}(?:[。，.]|$)/u.test(
    text.slice(index, index + 60),
  );
}
