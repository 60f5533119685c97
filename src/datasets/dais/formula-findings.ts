import { sameAnswer } from '../../answers/equality';
import type { Finding, Label } from './finding';
import {
  isConstant,
  isName,
  isUnfinished,
  isVariable,
  operationCount,
  substitute,
  symbolsOf,
  wordsOf,
  type Chain,
} from './formula';
import { nameBefore, nameFromLabel, requestBefore, type Name } from './names';
import { listFormulas, type Phrasing } from './questions';
import type { Formula, Statement } from './statements';

interface Place {
  statement: Statement;
  formula: Formula;
  chain: Chain;
}

type Asked = Pick<Finding, 'label' | 'question' | 'worth'> & Partial<Finding>;

/** The words just before a formula that make it a supposition or a known fact, not a result. */
const SUPPOSED =
  /(?:\b(?:let|if|for|when|where|with|at|set|setting|given|since|because|suppose|assume|assuming|take|taking|choose|using|use|substitut\w+|plug\w*|know|recall|note|identity|formula|theorem|into|from|equation|here)(?: that| in| back| us)?|[设令若当取将把由]|已知|因为)[:,：]? ?(?:\uFFFC(?:,|,? and|、)? ?){0,4}$/i;
/** How many statements back an equation may stand from its solution. */
const DERIVATION_REACH = 7;

const left = (chain: Chain) => chain.members[0]!;
const right = (chain: Chain) => chain.members.at(-1)!;
const equationOf = (chain: Chain) => `${left(chain)} = ${right(chain)}`;
const isAssignment = (chain: Chain) =>
  chain.members.length > 1 && isVariable(left(chain)) && isConstant(right(chain));
const isTuple = (value: string) => /,|matrix/.test(value.replace(/\d(?:,|\{,\})\d{3}/g, ''));

export const labelForName = (name: string): Label =>
  /number of|个数|种数/.test(name) ? 'Counting' : 'Quantity Derivation';

function nameFor({ statement, formula, chain }: Place, next: Place | undefined): Name | null {
  const words = wordsOf(left(chain));
  const alone = formula.chains.length === 1 && statement.prose[formula.at + 2] !== '\uFFFC';
  const spoken = alone ? nameBefore(statement, formula.at) : null;
  if (spoken && !spoken.bare) return spoken;
  const { heading } = statement;
  const endsSection = heading && next?.statement.heading !== heading && alone;
  const titled =
    endsSection && isConstant(right(chain)) ? requestBefore(heading, heading.prose.length) : null;
  const fits = titled && !titled.plural && !/ and /.test(titled.text) && !titled.bare;
  return (fits ? titled : null) ?? (words ? nameFromLabel(words) : null) ?? spoken;
}

function askByName(name: Name, chain: Chain, phrasing: Phrasing): Asked | null {
  const { members } = chain;
  const value = right(chain);
  const asksForEquation = /^the (?:\w+ )?equations? (?:of|for)|方程$/.test(name.text);
  if (asksForEquation) {
    if (members.length !== 2 || name.plural) return null;
    const question = phrasing.named(name.text, false);
    return { label: 'Formulation', question, answer: equationOf(chain), worth: 3 };
  }
  const symbols = symbolsOf(value);
  const subject = left(chain);
  const isEquation = members.length === 2 && !isConstant(subject) && !isName(subject);
  if (value.includes('\\text') || symbols.length > 2 || (isEquation && symbols.length === 0))
    return null;
  if (name.plural && !isTuple(value)) return null;
  if (symbols.length > 0 && (operationCount(value) === 0 || isEquation)) return null;
  const rule = members.slice(1, -1).find((member) => symbolsOf(member).length > 0);
  const needsSymbol = members.length > 1 && isVariable(subject) && !name.text.includes('$');
  const text = needsSymbol && name.bare ? `${name.text} $${subject}$` : name.text;
  return {
    label: symbols.length > 0 ? 'Formulation' : labelForName(text),
    question:
      symbols.length > 0
        ? phrasing.inTermsOf(text, listFormulas(symbols, phrasing))
        : phrasing.named(text, name.plural),
    subject: name.text,
    premises: rule && name.bare ? [`${subject} = ${rule}`] : [],
    worth: (symbols.length > 0 ? 2.5 : 4) + (members.length > 1 ? 1 : -0.5) - (name.bare ? 2 : 0),
  };
}

/** The equations just before a place that hold one of `symbols`, nearest first. */
function equationsBefore(places: Place[], index: number, symbols: string[]): Chain[] {
  const { statement, chain: own } = places[index]!;
  const equations: Chain[] = [];
  for (let at = index - 1; at >= Math.max(0, index - 20); at--) {
    const { chain, statement: earlier } = places[at]!;
    if (statement.index - earlier.index > DERIVATION_REACH) break;
    if (chain.members.length < 2 || chain.modulus || isAssignment(chain)) continue;
    const equation = equationOf(chain);
    if (left(chain) === left(own) && chain.members.length > 2) continue;
    if (
      !equation.includes('\\text') &&
      symbols.every((symbol) => symbolsOf(equation).includes(symbol))
    )
      equations.push(chain);
  }
  return equations;
}

function holds(equation: Chain, symbol: string, value: string): boolean {
  const at = (side: string) => substitute(side, symbol, value);
  return sameAnswer(at(left(equation)), at(right(equation)));
}

function askToSolve(places: Place[], index: number, phrasing: Phrasing): Asked | null {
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
    .findLast(
      (each) => roots.every((root) => holds(each, symbol, root)) && !holds(each, symbol, '1.37'),
    );
  if (!equation) return null;
  const text = equationOf(equation);
  const worth = Math.min(5, 2.5 + operationCount(text) / 2);
  const answer =
    roots.length === 1 ? roots[0]! : roots.map((root) => `${symbol} = ${root}`).join(' or ');
  // One root of a curve is the one that the task allows, so the equation alone would not fix it.
  if (
    roots.length === 1 &&
    /[\^²|]|\)\s?\(|[a-z]\s?\(|\\(?:sin|cos|tan)/.test(text) &&
    !answer.includes('\\pm')
  ) {
    return { label: 'Equation Solving', question: phrasing.value(symbol), premises: [text], worth };
  }
  return { label: 'Equation Solving', question: phrasing.solve(text, symbol), answer, worth };
}

function askForValue(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const { chain } = places[index]!;
  const subject = left(chain);
  const symbols = symbolsOf(subject);
  const worked = chain.members.length > 2;
  // `5x = 15` is a line on the way to `x = 3`, not a result.
  if (
    !worked &&
    !isName(subject) &&
    (symbols.length < 2 || /\d(?<![\^_]\{?\d)/.test(subject) || right(chain) === '0')
  )
    return null;
  const rule = chain.members.slice(1, -1).find((member) => symbolsOf(member).length > 0);
  const source = worked ? undefined : equationsBefore(places, index, symbols).slice(0, 2).at(-1);
  return {
    label: source ? 'Equation Solving' : 'Quantity Derivation',
    question: (isTuple(right(chain)) ? phrasing.identify : phrasing.value)(subject),
    premises: rule ? [`${subject} = ${rule}`] : source ? [equationOf(source)] : [],
    worth: (worked ? 4 : 3) - (isName(subject) ? 0 : 0.5),
  };
}

const isProduct = (formula: string) =>
  /\)(?:\^\{?\d+\}?)?$/.test(formula) &&
  !/(?!^)[-+]|frac/.test(formula.replace(/\((?:[^()]|\([^()]*\))*\)/g, ''));

function askToRewrite({ chain }: Place, phrasing: Phrasing): Asked | null {
  const [from, to] = [left(chain), right(chain)];
  if (operationCount(from) < 2 || !sameAnswer(from, to)) return null;
  const label = 'Algebraic Manipulation';
  if (isProduct(to) && !isProduct(from))
    return { label, question: phrasing.factor(from), worth: 3.5 };
  if (from.includes('(') && !/[(/]|frac/.test(to))
    return { label, question: phrasing.expand(from), worth: 3 };
  return to.length < from.length ? { label, question: phrasing.simplify(from), worth: 3 } : null;
}

function askToExpress(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const { chain } = places[index]!;
  const [subject, value] = [left(chain), right(chain)];
  const symbols = symbolsOf(value);
  const own = symbolsOf(subject);
  if (!isName(subject) || symbols.length > 2 || operationCount(value) === 0) return null;
  if (isVariable(subject) && symbols.includes(subject)) return null;
  const worked = chain.members.length > 2;
  const source = equationsBefore(places, index, [...own, ...symbols]).find(
    (each) => left(each) !== subject,
  );
  if (!worked && !source) return null;
  return {
    label: 'Formulation',
    question: phrasing.express(subject, listFormulas(symbols, phrasing)),
    premises: worked || !source ? [] : [equationOf(source)],
    worth: 2.5,
  };
}

function askToEvaluate(chain: Chain, phrasing: Phrasing): Asked | null {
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
    return factors.every(isPrime) && from !== to
      ? { label: 'Evaluation', question: phrasing.primes(from), worth: 3 }
      : null;
  }
  const operations = operationCount(from);
  if (
    operations === 0 ||
    isUnfinished(to) ||
    (to.length >= from.length && /\D/.test(to) && !/\\(?:sin|cos|tan)|\^/.test(from))
  )
    return null;
  const ask = /^\\[dt]?frac\{\d+\}\{\d+\}$|^\\sqrt\{\d+\}$/.test(from)
    ? phrasing.simplify
    : phrasing.evaluate;
  return { label: 'Evaluation', question: ask(from), worth: Math.min(3, 0.5 + operations * 0.6) };
}

function ask(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const place = places[index]!;
  const { chain } = place;
  const [subject, value] = [left(chain), right(chain)];
  const constant = isConstant(value);
  if (chain.modulus) {
    return chain.members.length > 1 &&
      /^-?\d+$/.test(value) &&
      (isConstant(subject) || isName(subject))
      ? { label: 'Modular Reduction', question: phrasing.reduce(subject, chain.modulus), worth: 3 }
      : null;
  }
  if (constant && isConstant(subject) && /^\d+$/.test(subject) && chain.members.length > 1)
    return askToEvaluate(chain, phrasing);
  if (constant && isUnfinished(value)) return null;
  const name = nameFor(place, places[index + 1]);
  const named = name && askByName(name, chain, phrasing);
  if (chain.members.length === 1 || (named && !name.bare)) return named;
  if (subject.includes('\\text') && !/^[PE]\(/.test(subject)) return named;
  if (value.includes('\\text')) return null;
  if (isConstant(subject)) return constant ? (askToEvaluate(chain, phrasing) ?? named) : null;
  if (!constant)
    return named ?? askToRewrite(place, phrasing) ?? askToExpress(places, index, phrasing);
  return (
    (isVariable(subject) ? askToSolve(places, index, phrasing) : null) ??
    named ??
    askForValue(places, index, phrasing)
  );
}

/** The results that the statements' formulas reach, in order. */
export function formulaFindings(statements: Statement[], phrasing: Phrasing): Finding[] {
  const places = statements.flatMap((statement) =>
    statement.isHeading
      ? []
      : statement.formulas.flatMap((formula) =>
          formula.chains.map((chain) => ({ statement, formula, chain })),
        ),
  );
  return places.flatMap(({ statement, formula, chain }, index): Finding[] => {
    const lead = statement.prose.slice(Math.max(0, formula.at - 40), formula.at);
    if (!chain.implied && chain.members.length < 3 && SUPPOSED.test(lead)) return [];
    const asked = ask(places, index, phrasing);
    if (!asked) return [];
    const assigned = statement.formulas
      .filter(({ at }) => at < formula.at)
      .flatMap(({ chains }) => chains)
      .filter(
        (other) =>
          isAssignment(other) &&
          left(other) !== left(chain) &&
          symbolsOf(chain.members.join(' ')).includes(left(other)),
      );
    return [
      {
        statement,
        answer: right(chain),
        subject: left(chain),
        working: chain.members.length > 2 && !chain.modulus ? chain.members.join(' = ') : null,
        ...asked,
        premises: [...(asked.premises ?? []), ...assigned.map(equationOf)],
      },
    ];
  });
}
