import { combine, evaluate, isConstant, type Samples } from './expression';
import { subtract } from './scalar';
import { splitUnit, type Unit } from './units';

/** What an answer means. `brackets` holds the opening and the closing one. */
export type Value =
  | { kind: 'quantity'; samples: Samples; unit?: Unit }
  | { kind: 'numeral'; digits: string; base: number }
  | { kind: 'sequence'; brackets: string; items: Value[] }
  | { kind: 'list'; items: Value[] }
  | { kind: 'set' | 'union'; items: Value[] }
  | { kind: 'relation'; sign: string; name?: string; right: Value; difference?: Samples }
  | { kind: 'text'; text: string };

const MAX_DEPTH = 8;
const MAX_PLUS_MINUS = 3;

const LIST_SEPARATOR = /, ?(?:and |or )?|;| and | or |[和或]/y;
const RELATION = /[=≈<>≤≥≠∈]/y;
const THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)/g;
const MATRIX = /^[([]?\\begin\{(?:[pb]?matrix|array\} ?\{[lcr]+)\}(.*)\\end\{\w+\}[)\]]?$/;
const NUMERAL = /^\(?([\dA-F]*\d[\dA-F]*)\)?(?: ?_ ?\{? ?| \(?(?:in )?base )(\d\d?) ?[})]?$/;
const DATE_OR_VERSION = /^(?:\d{4}-\d\d?-\d\d?|\d\d?([-/])\d\d?\1\d{4}|\d+(?:\.\d+){2,})$/;
const LETTERS = /^(?![a-z]{1,2}$|[xyz]{3}$)[a-zA-Z]+(?:[ '-][a-zA-Z]{2,})*$|^no$/;
/** What can stand before `=` to name a value: x, AB, a_1, f(2), \angle ABC, (x, y). */
const NAME =
  /^(?:\\?[a-zA-Zα-ω∠][a-zA-Z ]*(?:_(?:\w|\{\w+\}))?(?:\^\{-1\})?'?(?:\([^()]*\))?|\([a-z](?:, ?[a-z])+\))$/;
const REVERSED: Record<string, string> = { '>': '<', '≥': '≤' };

/** Cuts at separators outside brackets. Brackets need not match in kind: `[1, 2)`. */
export function splitOutside(text: string, separator: RegExp): { parts: string[]; cuts: string[] } {
  const parts: string[] = [];
  const cuts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if ('([{'.includes(text[at]!)) depth++;
    else if (')]}'.includes(text[at]!)) depth--;
    else if (depth === 0 && at >= start) {
      separator.lastIndex = at;
      const cut = separator.exec(text)?.[0];
      if (!cut) continue;
      parts.push(text.slice(start, at).trim());
      cuts.push(cut);
      start = at + cut.length;
    }
  }
  return { parts: [...parts, text.slice(start).trim()], cuts };
}

/** What lies between the brackets, if one pair encloses the whole text. */
function enclosed(text: string): string | null {
  if (!/^[([{].*[)\]}]$/.test(text)) return null;
  let depth = 0;
  for (const character of text.slice(0, -1)) {
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character) && --depth === 0) return null;
  }
  return text.slice(1, -1).trim();
}

function withEachSign(text: string): string[] {
  const count = text.split('±').length - 1;
  if (count === 0 || count > MAX_PLUS_MINUS) return [text];
  if (text.includes('∓')) {
    return ['+-', '-+'].map((signs) => text.replace(/[±∓]/g, (sign) => signs['±∓'.indexOf(sign)]!));
  }
  return ['+', '-'].flatMap((sign) => withEachSign(text.replace('±', sign)));
}

const listItems = (text: string) => splitOutside(text, LIST_SEPARATOR).parts.flatMap(withEachSign);

function interval(low: string, lowSign: string, highSign: string, high: string): string {
  return `${lowSign === '<' ? '(' : '['}${low}, ${high}${highSign === '<' ? ')' : ']'}`;
}

/** `1 < x ≤ 2` or `x > 3` as `x ∈ …`; null unless it bounds one variable. */
function asMembership(parts: string[], signs: string[]): string | null {
  if (signs.every((sign) => sign in REVERSED)) {
    return asMembership(parts.toReversed(), signs.map((sign) => REVERSED[sign]!).reverse());
  }
  if (!signs.every((sign) => '<≤'.includes(sign))) return null;
  const [first = '', second = '', third] = parts;
  const [sign = '', nextSign = ''] = signs;
  const bounds = (name: string, bound: string) =>
    /^[a-zA-Z]$/.test(name) && isConstant(evaluate(bound) ?? []);
  if (parts.length > 2) {
    const isBetween = parts.length === 3 && bounds(second, first);
    return isBetween ? `${second}∈${interval(first, sign, nextSign, third!)}` : null;
  }
  if (bounds(first, second)) return `${first}∈${interval('-∞', '<', sign, second)}`;
  return bounds(second, first) ? `${second}∈${interval(first, sign, '<', '∞')}` : null;
}

function readRelation(parts: string[], signs: string[], depth: number): Value | null {
  const membership = asMembership(parts, signs);
  if (membership) return read(membership, depth);
  // In `1/3 ≈ 0.33` the exact side is the answer.
  if (signs.at(-1) === '≈' && !NAME.test(parts.at(-2)!)) {
    return read(parts.slice(0, -1).join('='), depth);
  }
  if (signs.length > 1 && signs.some((sign) => sign !== '=')) return null;
  const sign = signs[0]!.replace('≈', '=');
  const sides = [parts[0]!, parts.at(-1)!];
  const [leftText = '', rightText = ''] = sign in REVERSED ? sides.reverse() : sides;
  const left = evaluate(leftText);
  const right = read(rightText, depth);
  if (sign === '=' && left && isConstant(left) && !NAME.test(leftText)) {
    if (right.kind !== 'quantity' || isConstant(right.samples)) return right;
  }
  return {
    kind: 'relation',
    sign: REVERSED[sign] ?? sign,
    name: NAME.test(leftText) ? leftText.replace(/[ {}]/g, '') : undefined,
    right,
    difference:
      left && right.kind === 'quantity' ? combine(left, right.samples, subtract) : undefined,
  };
}

function readList(parts: string[], text: string, depth: number): Value {
  const items = parts.map((part) => read(part, depth));
  const ranges = items.flatMap((item) =>
    item.kind === 'relation' && item.sign === '∈' ? [item] : [],
  );
  const isUnion =
    ranges.length === items.length &&
    ranges.every(({ name }) => name === ranges[0]!.name) &&
    !/ and |和/.test(text);
  if (!isUnion) return { kind: 'list', items };
  return { ...ranges[0]!, right: { kind: 'union', items: ranges.map(({ right }) => right) } };
}

function readMatrix(body: string, depth: number): Value {
  const rows = body
    .split('\\\\')
    .filter((row) => row.trim())
    .map((row) => row.split('&').map((cell) => read(cell.trim(), depth)));
  const vector = (items: Value[]): Value => ({ kind: 'sequence', brackets: 'matrix', items });
  const isVector = rows.length === 1 || rows.every((row) => row.length === 1);
  return vector(isVector ? rows.flat() : rows.map(vector));
}

function readBracketed(text: string, inside: string, depth: number): Value | null {
  const brackets = `${text[0]}${text.at(-1)}`;
  const readAll = (parts: string[]) => parts.map((part) => read(part, depth));
  if (brackets === '{}') {
    const condition = /^[a-z](?: ?∈ ?\(-∞,∞\))? ?[|:](.+)/.exec(inside)?.[1];
    if (condition) return read(condition.trim(), depth);
    return { kind: 'set', items: inside ? readAll(listItems(inside)) : [] };
  }
  const { parts } = splitOutside(inside, /,/y);
  return parts.length > 1 ? { kind: 'sequence', brackets, items: readAll(parts) } : null;
}

function readSingle(text: string, depth: number): Value | null {
  if (LETTERS.test(text) || DATE_OR_VERSION.test(text)) return null;
  const [, digits, base] = NUMERAL.exec(text) ?? [];
  if (digits) return { kind: 'numeral', digits, base: Number(base) };
  const { formula, unit } = splitUnit(text);
  if (/^\d+(?: ?: ?\d+)+$/.test(formula)) {
    const items = formula.split(':').map((part) => read(part + text.slice(formula.length), depth));
    return { kind: 'sequence', brackets: ':', items };
  }
  const amount = unit && evaluate(formula);
  if (amount && (isConstant(amount) || unit.size))
    return { kind: 'quantity', samples: amount, unit };
  const samples = evaluate(unit ? text : formula);
  return samples && { kind: 'quantity', samples };
}

function readStructure(text: string, depth: number): Value | null {
  if (/^(?:∅|(?:the )?empty set)$/i.test(text)) return { kind: 'set', items: [] };
  const matrix = MATRIX.exec(text)?.[1];
  if (matrix && !matrix.includes('\\begin')) return readMatrix(matrix, depth);
  const inside = enclosed(text);
  const bracketed = inside === null ? null : readBracketed(text, inside, depth);
  if (bracketed && (bracketed.kind === 'set' || !text.includes('±'))) return bracketed;
  // Inside brackets, (12,102) is a pair.
  const plain = text.replace(THOUSANDS, (number, at: number) =>
    /[([][^)\]]*$/.test(text.slice(0, at)) ? number : number.replaceAll(',', ''),
  );
  const items = listItems(plain);
  if (items.length > 1) return readList(items, plain, depth);
  const { parts, cuts } = splitOutside(plain, RELATION);
  if (cuts.length > 0) return readRelation(parts, cuts, depth);
  const pieces = splitOutside(plain, /∪/y).parts;
  if (pieces.length > 1) return { kind: 'union', items: pieces.map((part) => read(part, depth)) };
  return readSingle(plain, depth);
}

function read(text: string, depth: number): Value {
  return (depth < MAX_DEPTH ? readStructure(text, depth + 1) : null) ?? { kind: 'text', text };
}

/** Reads an answer in the notation of `normalize`. What is not mathematics is text. */
export const readValue = (text: string): Value => read(text, 0);

export function isMathematical(value: Value): boolean {
  if (value.kind === 'relation') return isMathematical(value.right);
  return 'items' in value ? value.items.every(isMathematical) : value.kind !== 'text';
}
