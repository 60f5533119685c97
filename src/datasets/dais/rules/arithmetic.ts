import { isConstant, isName, isUnfinished, operationCount, type Chain } from '../formula';
import type { Phrasing } from '../questions';
import { type Asked, left, right } from './place';

export function askToEvaluate(chain: Chain, phrasing: Phrasing): Asked | null {
  const [from, to] = [left(chain), right(chain)];
  if (/^\d+$/.test(from)) {
    const factors = to
      .replace(/\^\{?\d+\}?/g, '')
      .split(/ ?(?:\\times|\\cdot|[×*·]) ?/)
      .map(Number);
    const isPrime = (n: number) =>
      n > 1 &&
      n < 1e4 &&
      !Array.from({ length: Math.floor(Math.sqrt(n)) - 1 }).some((_, d) => n % (d + 2) === 0);
    return factors.every(isPrime) && from !== to && from.length > 1
      ? { label: 'Evaluation', question: phrasing.primes(from), start: from, worth: 3 }
      : null;
  }
  const operations = operationCount(from.replace(/\(-/g, '('));
  if (
    operations === 0 ||
    // The power 0 or 1 of anything.
    /^(?:\d+ ?(?:\\times|\\cdot|[*×]) ?)?(?:\d+|(?:\\left)?\([^()]*\))\^\{?[01]\}?$/.test(from) ||
    isUnfinished(to) ||
    operationCount(to) > operations ||
    /sin|cos|tan|sec|csc|cot|log|binom|!/.test(to) ||
    (to.length >= from.length && /\D/.test(to) && !/\\(?:sin|cos|tan)|\^/.test(from))
  )
    return null;
  const ask = /^\\[dt]?frac\{\d+\}\{\d+\}$|^\\sqrt\{\d+\}$/.test(from)
    ? phrasing.simplify
    : phrasing.evaluate;
  const isRoutine =
    !/binom|C\(|!|sqrt|frac.*frac|\\(?:sin|cos|tan|log|gcd)|\d\d\)?\^|\^\{?(?:[3-9]|\d\d)|\d\d ?(?:\\times|\\cdot|[*×]) ?\d\d/.test(
      from,
    );
  const worth = Math.min(3, operations * 0.5 + (isRoutine ? 0.5 : 1.5));
  const isSlight = isRoutine && !/\d\d|[/^]|frac/.test(from);
  return { label: 'Evaluation', question: ask(from), start: from, worth: isSlight ? 1 : worth };
}

export function askToReduce(chain: Chain, modulus: string, phrasing: Phrasing): Asked | null {
  const subject = left(chain);
  const isReduced = /^\d+$/.test(subject) && Number(subject) <= Number(modulus);
  if (chain.members.length < 2 || isReduced || !/^\d+$/.test(right(chain))) return null;
  if (!isConstant(subject) && !isName(subject)) return null;
  const worth = /\d\d\d|\^\{?[1-9]|^\d+$/.test(subject) ? 3 : 1.5;
  const start = isConstant(subject) ? subject : undefined;
  return { label: 'Modular Reduction', question: phrasing.reduce(subject, modulus), start, worth };
}
