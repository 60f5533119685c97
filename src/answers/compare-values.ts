import { compareText, isShortText } from './compare-text';
import { combine, compareSamples, isConstant, type Samples } from './expression';
import { decimal, divide, multiply } from './scalar';
import type { Value } from './value';
import { allOf, anyOf, type Verdict, verdictOf } from './verdict';

type Of<Kind> = Value & { kind: Kind };

function inBaseUnit({ samples, unit }: Of<'quantity'>): Samples {
  return unit?.size ? combine(samples, [unit.size], multiply) : samples;
}

function compareQuantities(a: Of<'quantity'>, b: Of<'quantity'>): Verdict {
  const asWritten = compareSamples(a.samples, b.samples);
  const converted = () => compareSamples(inBaseUnit(a), inBaseUnit(b));
  if (!a.unit || !b.unit) {
    const isPlainNumber = (a.unit ?? b.unit)?.dimension === 'number';
    return isPlainNumber ? anyOf([asWritten, converted()]) : asWritten;
  }
  if (a.unit.dimension === b.unit.dimension) return converted();
  return a.unit.size && b.unit.size ? 'wrong' : allOf([asWritten, 'unknown']);
}

/** A question about bases asks for the digits, so the same number in another base is not right. */
function compareNumeral({ digits, base }: Of<'numeral'>, other: Value): Verdict {
  const number = parseInt(digits, base);
  if (other.kind === 'numeral') {
    if (other.base !== base)
      return number === parseInt(other.digits, other.base) ? 'unknown' : 'wrong';
    return verdictOf(digits.replace(/^0+/, '') === other.digits.replace(/^0+/, ''));
  }
  if (other.kind !== 'quantity' || /\D/.test(digits)) return 'unknown';
  if (compareSamples([decimal(digits)], other.samples) === 'right') return 'right';
  return other.samples[0]?.re === number ? 'unknown' : 'wrong';
}

function compareInOrder(a: Value[], b: Value[]): Verdict {
  if (a.length !== b.length) return 'wrong';
  return allOf(a.map((item, index) => compareValues(item, b[index]!)));
}

function compareInAnyOrder(a: Value[], b: Value[]): Verdict {
  if (a.length !== b.length) return 'wrong';
  const unmatched = [...b];
  const verdicts = a.map((item) => {
    const against = unmatched.map((other) => compareValues(item, other));
    if (against.includes('right')) unmatched.splice(against.indexOf('right'), 1);
    return anyOf(against);
  });
  return allOf(verdicts);
}

function compareSequences(a: Of<'sequence'>, b: Of<'sequence'>): Verdict {
  const kinds = [a.brackets, b.brackets];
  // Only a pair can be an interval, where the kind of bracket matters.
  const isVector = (brackets: string) => ['()', '[]', 'matrix'].includes(brackets);
  const interchangeable = kinds.every(isVector) && (a.items.length > 2 || kinds.includes('matrix'));
  return a.brackets === b.brackets || interchangeable ? compareInOrder(a.items, b.items) : 'wrong';
}

/** Equations are equal when one is a multiple of the other; inequalities, a positive multiple. */
function compareRelations(a: Of<'relation'>, b: Of<'relation'>): Verdict {
  if (a.sign !== b.sign) return 'wrong';
  if (a.name && a.name === b.name) return compareValues(a.right, b.right);
  if (!a.difference || !b.difference || isConstant(a.difference)) {
    return allOf([compareValues(a.right, b.right), 'unknown']);
  }
  const factors = combine(a.difference, b.difference, divide);
  const factor = factors[0]!;
  if (factor.re === 0 || ('<≤'.includes(a.sign) && factor.re < 0)) return 'wrong';
  const verdict = compareSamples(factors, [factor]);
  // y = 2x and f(x) = 2x may be one function under two names.
  const mayBeRenamed = a.name && b.name && `${a.name}${b.name}`.includes('(');
  return verdict === 'wrong' && mayBeRenamed
    ? allOf([compareValues(a.right, b.right), 'unknown'])
    : verdict;
}

function compareWithRelation(relation: Of<'relation'>, other: Value): Verdict {
  if (other.kind === 'relation') return compareRelations(relation, other);
  if (!'=∈'.includes(relation.sign)) return other.kind === 'quantity' ? 'wrong' : 'unknown';
  const verdict = compareValues(relation.right, other);
  // `m + n = 5` gives the value 5, but `x + y = 0` may be a line.
  const isZero = relation.right.kind === 'quantity' && relation.right.samples[0]?.re === 0;
  return relation.name || !isZero ? verdict : allOf([verdict, 'unknown']);
}

/** `x = 1, y = 2` has an order; `x = 1, x = 2` has none. */
function namesDifferentThings({ items }: { items: Value[] }): boolean {
  const names = items.flatMap((item) => (item.kind === 'relation' ? [item.name?.[0]] : []));
  return new Set(names).size > 1;
}

function compareWithList(list: Of<'list'>, other: Value): Verdict {
  const hasProse = (value: Value) =>
    'items' in value && value.items.some((item) => item.kind === 'text' && !isShortText(item.text));
  if (hasProse(list) || hasProse(other)) return 'unknown';
  if (!('items' in other)) return 'wrong';
  if (other.kind === 'sequence') {
    const mayBeTuple = other.brackets === '()' || other.items.length > 2;
    const verdict = compareInOrder(list.items, other.items);
    return mayBeTuple ? verdict : allOf([verdict, 'unknown']);
  }
  if (namesDifferentThings(list) !== namesDifferentThings(other)) {
    return compareInOrder(list.items, other.items);
  }
  const verdict = compareInAnyOrder(list.items, other.items);
  // Words in another order may be another answer: a ranking, a route.
  const isWords = other.kind === 'list' && list.items.every((item) => item.kind === 'text');
  if (!isWords || verdict !== 'right') return verdict;
  return anyOf([compareInOrder(list.items, other.items), 'unknown']);
}

function compareWithText(text: string, other: Value): Verdict {
  if (other.kind === 'text') return compareText(text, other.text);
  const first = 'items' in other ? other.items[0] : undefined;
  // "Yes, it does" reads as a list.
  if (first?.kind === 'text' && /^(?:yes|no)$/i.test(first.text)) {
    const isOneReply = other.kind === 'list' && !isShortAnswerList(other.items);
    if (isOneReply) return compareText(text, first.text);
  }
  const isNumber = other.kind === 'quantity' && isConstant(other.samples);
  return isNumber && isShortText(text) && !/^(?:none|nothing|half|no .*)$/i.test(text)
    ? 'wrong'
    : 'unknown';
}

function isShortAnswerList(items: Value[]): boolean {
  return items.every((item) => item.kind === 'text' && /^(?:yes|no)$/i.test(item.text));
}

/** Tries the rules that are written for `a`'s kind; null when `b`'s kind must decide. */
function compareByKind(a: Value, b: Value): Verdict | null {
  if (a.kind === 'text') return compareWithText(a.text, b);
  if (b.kind === 'text') return null;
  if (a.kind === 'set' && a.items.length === 1 && b.kind !== 'set') {
    return compareValues(a.items[0]!, b);
  }
  if (a.kind === 'list' && b.kind === 'relation' && b.right.kind === 'set') return null;
  if (a.kind === 'list') return compareWithList(a, b);
  if (a.kind === 'relation' && (b.kind !== 'list' || a.right.kind === 'set')) {
    return compareWithRelation(a, b);
  }
  if (a.kind === 'numeral' && b.kind !== 'relation') return compareNumeral(a, b);
  if (a.kind === 'quantity' && b.kind === 'quantity') return compareQuantities(a, b);
  if (a.kind === 'sequence' && b.kind === 'sequence') return compareSequences(a, b);
  // 3:4 is a ratio or a time.
  if (a.kind === 'sequence' && a.brackets === ':' && b.kind === 'quantity') return 'unknown';
  if (a.kind === b.kind && 'items' in a && 'items' in b) return compareInAnyOrder(a.items, b.items);
  return null;
}

export function compareValues(a: Value, b: Value): Verdict {
  return compareByKind(a, b) ?? compareByKind(b, a) ?? 'wrong';
}
