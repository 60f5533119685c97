import { sameAnswer } from '../../answers/equality';

const SIGNS = new Map([
  ['plus', '+'],
  ['minus', '-'],
  ['times', '×'],
  ['x', '×'],
  ['multiplied by', '×'],
  ['divided by', '/'],
]);
const SIGN = `[-+*/×÷]|${[...SIGNS.keys()].join('|')}|(?<=% )of`;
const NUMBER = String.raw`\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,12})?`;
const AMOUNT = `[$€£]?${NUMBER}%?(?: [a-z]{1,12}(?:(?:/| per )[a-z]{1,12})?)??`;
/** Not a part of a longer formula. */
const SUM = new RegExp(
  String.raw`(?<![-+*/×÷^=] ?|[\w.,$€£(\uFFFC])(${AMOUNT}(?: ?(?:${SIGN}) ?${AMOUNT}){1,8})` +
    String.raw`(?: ?= ?| (?:is|equals|makes|gives) |,? which is )([$€£]?)(${NUMBER})(?![\d%^!]|[.,]\d| ?[-+*/×÷=])`,
  'g',
);
const PART = new RegExp(String.raw`${NUMBER}|%|(?<![a-z])(?:${SIGN})(?![a-z])`, 'g');
const CURRENCIES: Record<string, string> = { $: ' dollars', '€': ' euros', '£': ' pounds' };

/** Passes "4 x $3 = $12" and "9 times 4 is 36" to `mark` as formulas, if they add up. */
export function markSpokenSums(text: string, mark: (formula: string) => string): string {
  return text.replace(SUM, (whole, amounts: string, currency: string, result: string) => {
    const sum = (amounts.match(PART) ?? [])
      .map((part) => (part === 'of' ? '×' : (SIGNS.get(part) ?? part)))
      .join(' ')
      .replaceAll(' %', '\\%');
    // Bare figures are read like any other formula, but would take a unit such as "cm" for symbols.
    const addsUp = !/[a-z]/.test(amounts) || sameAnswer(sum.replaceAll('\\%', '/100'), result);
    return addsUp ? mark(`${sum} = ${result}`) + (CURRENCIES[currency] ?? '') : whole;
  });
}
