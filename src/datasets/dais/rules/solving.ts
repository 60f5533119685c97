import { sameAnswer } from '../../../answers/equality';
import {
  isConstant,
  isName,
  isUnfinished,
  isVariable,
  operationCount,
  substitute,
  symbolsOf,
  type Chain,
} from '../formula';
import type { Phrasing } from '../questions';
import {
  type Place,
  type Asked,
  left,
  right,
  equationOf,
  isAssignment,
  isTuple,
  equationsBefore,
} from './place';

const CONCLUDED =
  /(?:\b(?:so|thus|hence|therefore|then|get|gives?|giving|find|obtain|yields?|have|means|implies)(?: that| us)?|[得故则]|所以|因此)[:,：]? ?(?:\uFFFC(?:,|,? and|、)? ?){0,3}$/i;
const SOLVES = /solv|subtract|add|substitut|equat|compar|divid|解/i;
const CHOOSES_ROOT = /positive|negative|valid|discard|reject|extraneous|舍/;
/** Whether the equation holds for these values of `name`, and not for just any. */
function determines(equation: Chain, name: string, values: string[], known: Chain[] = []): boolean {
  const fill = (side: string, value: string) =>
    known.reduceRight(
      (text, assignment) => substitute(text, left(assignment), right(assignment)),
      isVariable(name) ? substitute(side, name, value) : side.replaceAll(name, `(${value})`),
    );
  const holds = (value: string) => {
    const [a, b] = [fill(left(equation), value), fill(right(equation), value)];
    return isConstant(a) && isConstant(b) && sameAnswer(a, b);
  };
  return values.every(holds) && !holds('1.37');
}

/** The other constants that the text gives for a chain's subject. */
function otherValues(places: Place[], own: Chain): string[] {
  return places
    .filter(
      ({ chain }) =>
        chain.members.length > 1 && left(chain) === left(own) && right(chain) !== right(own),
    )
    .map(({ chain }) => right(chain))
    .filter((value) => isConstant(value) && !isUnfinished(value) && !sameAnswer(value, right(own)));
}

export function askToSolve(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const { statement, chain } = places[index]!;
  const symbol = left(chain);
  const roots = [
    ...new Set(
      statement.formulas
        .flatMap(({ chains }) => chains)
        .filter((other) => isAssignment(other) && left(other) === symbol)
        .map(right),
    ),
  ].filter((root) => !isUnfinished(root));
  if (roots.length === 0) return null;
  const equation = equationsBefore(places, index, [symbol])
    .filter((each) => symbolsOf(equationOf(each)).length === 1 && left(each) !== symbol)
    .findLast((each) => determines(each, symbol, roots));
  if (!equation) return null;
  const text = equationOf(equation);
  const worth = Math.min(5, 2.5 + operationCount(text) / 2);
  const answer =
    roots.length === 1 ? roots[0]! : roots.map((root) => `${symbol} = ${root}`).join(' or ');
  const asked = { label: 'Equation Solving', start: text, worth } as const;
  if (roots.length > 1) {
    const fact = `$${answer.replaceAll(' or ', '$ or $')}$.`;
    return { ...asked, question: phrasing.solve(text, symbol), answer, fact };
  }
  const isCurve =
    /[\^²|]|\) ?\(|[a-z] ?\(|\\(?:sin|cos|tan)/.test(text) && !answer.includes('\\pm');
  // Solving for one symbol again and again is trying out cases.
  const needsCase = new Set(otherValues(places, chain)).size > 1;
  if (!isCurve) return { ...asked, question: phrasing.solve(text, symbol), needsCase };
  // One root of a curve is an answer only if it is the one that the task allows.
  const hasRival = otherValues(places, chain).some((value) => !value.startsWith('-'));
  const isChosen =
    otherValues(places, chain).length === 0 ||
    places
      .slice(Math.max(0, index - 3), index + 4)
      .some((place) => CHOOSES_ROOT.test(place.statement.prose));
  return hasRival || !isChosen || answer.startsWith('-')
    ? null
    : { ...asked, question: phrasing.admissible(text, symbol) };
}

export function askForValue(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const { statement, formula, chain } = places[index]!;
  const subject = left(chain);
  const symbols = symbolsOf(subject);
  const question = (isTuple(right(chain)) ? phrasing.identify : phrasing.value)(subject);
  const asked = {
    label: 'Quantity Derivation',
    question,
    needsCase: otherValues(places, chain).length > 0,
  } as const;
  const steps = chain.members.slice(1, -1);
  if (right(chain) === '0' && !isName(subject)) return null;
  // Which function `p_3` is depends on an order that the text chose.
  if (/^[a-z]_\d\(/.test(subject)) return null;
  if (steps.some((step) => operationCount(step) > 0)) {
    const rule = steps.find((member) => symbolsOf(member).length > 0 && operationCount(member) > 0);
    const premises = rule ? [`${subject} = ${rule}`] : [];
    return { ...asked, premises, start: undefined, worth: isName(subject) ? 4 : 2.5 };
  }
  const known = places
    .slice(Math.max(0, index - 30), index)
    .map((place) => place.chain)
    .filter(isAssignment);
  const source =
    isName(subject) &&
    equationsBefore(places, index, symbols).findLast(
      (each) =>
        equationOf(each).includes(subject) &&
        equationOf(each) !== equationOf(chain) &&
        determines(each, subject, [right(chain)], known),
    );
  if (source) {
    const others = symbolsOf(equationOf(source)).filter((symbol) => !symbols.includes(symbol));
    const values = others.flatMap(
      (symbol) => known.findLast((each) => left(each) === symbol) ?? [],
    );
    return { ...asked, premises: [source, ...values].map(equationOf), worth: 3.5 };
  }
  const isSum = /^[a-z](?: ?\+? ?[a-z]){1,3}$/.test(subject);
  const concluded = chain.implied || CONCLUDED.test(statement.prose.slice(0, formula.at));
  const isSolved =
    !isVariable(subject) || SOLVES.test(`${statement.heading?.prose} ${statement.prose}`);
  return concluded && isSolved && (isName(subject) || isSum) && right(chain) !== '0'
    ? { ...asked, worth: 1.5 }
    : null;
}
