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
import { nameAfter, nameBefore, nameFromLabel, nameFromTitle, type Name } from './names';
import { listFormulas, type Phrasing } from './questions';
import { wording, type Formula, type Statement } from './statements';

interface Place {
  statement: Statement;
  before: Statement | undefined;
  formula: Formula;
  chain: Chain;
}

type Asked = Pick<Finding, 'label' | 'question' | 'worth'> & Partial<Finding>;

/** The words just before a formula that make it a supposition or a known fact, not a result. */
const SUPPOSED =
  /(?:\b(?:let|if|for|when|where|with|at|set|setting|given|since|because|suppose|assume|assuming|take|taking|choose|using|use|substitut\w+|plug\w*|know|recall|note|identity|formula|theorem|into|from|here)(?: that| in| back| us)?|[设令若当取将把由]|已知|因为)[:,：]? ?(?:\uFFFC(?:,|,? and|、)? ?){0,4}$/i;
const CONCLUDED =
  /(?:\b(?:so|thus|hence|therefore|then|get|gives?|giving|find|obtain|yields?|have|means|implies)(?: that| us)?|[得故则]|所以|因此)[:,：]? ?(?:\uFFFC(?:,|,? and|、)? ?){0,3}$/i;
const SOLVES = /solv|subtract|add|substitut|equat|compar|divid|解/i;
const CHOOSES_ROOT = /positive|negative|valid|discard|reject|extraneous|舍/;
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
  const { at } = formula;
  const rest = statement.prose.slice(at + 1);
  // A lone expression is the value only if the clause ends on it.
  const restated =
    /^,? which (?:is|equals) [\uFFFC\d]/.test(rest) ||
    (chain.members.length === 1 &&
      /^ ?(?:[-+\d]|times|plus|minus|more|less|divided|multiplied|or )/.test(rest));
  const spoken =
    alone && !restated ? (nameBefore(statement, at) ?? nameAfter(statement, at, at + 1)) : null;
  if (spoken && !spoken.bare) return spoken;
  const { heading } = statement;
  const endsSection = heading && next?.statement.heading !== heading && alone;
  const titled =
    endsSection &&
    isConstant(right(chain)) &&
    (words !== null ||
      isConstant(left(chain)) ||
      (chain.members.length > 2 && !isName(left(chain))))
      ? nameFromTitle(heading)
      : null;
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
  if (name.plural ? !isTuple(value) : /^-?\d+, /.test(value)) return null;
  // "The sum from 1 to 10 is n(n + 1)/2" quotes a general formula.
  const isGeneral = / \d/.test(name.text.replace(/\$[^$]*\$/g, ''));
  if (symbols.length > 0 && (operationCount(value) === 0 || isEquation || isGeneral)) return null;
  // A name that fits several things is pinned down by the expression that it stands for.
  const expression = members
    .slice(0, -1)
    .find((member) => operationCount(member) > 0 && !member.includes('\\text'));
  if (name.bare && expression === undefined) return null;
  const needsSymbol = members.length > 1 && isVariable(subject) && !name.text.includes('$');
  const text = needsSymbol && name.bare ? `${name.text} $${subject}$` : name.text;
  return {
    label: symbols.length > 0 ? 'Formulation' : labelForName(text),
    question:
      symbols.length > 0
        ? phrasing.inTermsOf(text, listFormulas(symbols, phrasing))
        : phrasing.named(text, name.plural),
    subject: name.text,
    fact: phrasing.fact(text, `$${value}$`),
    premises:
      name.bare && expression ? [needsSymbol ? `${subject} = ${expression}` : expression] : [],
    worth: (symbols.length > 0 ? 2.5 : 4) + (members.length > 1 ? 1 : -0.5) - (name.bare ? 1.5 : 0),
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

/** The equation with `value` for `name`, and the values that other variables were last given. */
function sidesAt(equation: Chain, name: string, value: string, earlier: Place[]): [string, string] {
  const at = (side: string) =>
    earlier.reduceRight(
      (text, { chain }) =>
        isAssignment(chain) ? substitute(text, left(chain), right(chain)) : text,
      isVariable(name) ? substitute(side, name, value) : side.replaceAll(name, `(${value})`),
    );
  return [at(left(equation)), at(right(equation))];
}

/** Whether the equation holds for these values of `name`, and not for just any. */
function determines(
  equation: Chain,
  name: string,
  values: string[],
  earlier: Place[] = [],
): boolean {
  const holds = (value: string) => sameAnswer(...sidesAt(equation, name, value, earlier));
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
    .findLast((each) => determines(each, symbol, roots));
  if (!equation) return null;
  const text = equationOf(equation);
  const worth = Math.min(5, 2.5 + operationCount(text) / 2);
  const answer =
    roots.length === 1 ? roots[0]! : roots.map((root) => `${symbol} = ${root}`).join(' or ');
  const label = 'Equation Solving';
  if (roots.length > 1) {
    const fact = `$${answer.replaceAll(' or ', '$ or $')}$.`;
    return { label, question: phrasing.solve(text, symbol), answer, worth, fact };
  }
  const isCurve =
    /[\^²|]|\) ?\(|[a-z] ?\(|\\(?:sin|cos|tan)/.test(text) && !answer.includes('\\pm');
  if (!isCurve) return { label, question: phrasing.solve(text, symbol), worth };
  // One root of a curve is an answer only if it is the one that the task allows.
  const hasRival = otherValues(places, chain).some((value) => !value.startsWith('-'));
  const isChosen =
    otherValues(places, chain).length === 0 ||
    places
      .slice(Math.max(0, index - 3), index + 4)
      .some((place) => CHOOSES_ROOT.test(place.statement.prose));
  return hasRival || !isChosen || answer.startsWith('-')
    ? null
    : { label, question: phrasing.admissible(text, symbol), worth };
}

function askForValue(places: Place[], index: number, phrasing: Phrasing): Asked | null {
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
  if (steps.some((step) => operationCount(step) > 0)) {
    // `3x + 2 = 9 + 2 = 11` may be a line of solving, with nothing to ask about.
    const rule = steps.find((member) => symbolsOf(member).length > 0 && operationCount(member) > 0);
    const premises = rule ? [`${subject} = ${rule}`] : [];
    return { ...asked, premises, worth: isName(subject) ? 4 : 2.5 };
  }
  const earlier = places.slice(Math.max(0, index - 30), index);
  const source =
    isName(subject) &&
    equationsBefore(places, index, symbols).findLast(
      (each) =>
        equationOf(each).includes(subject) &&
        equationOf(each) !== equationOf(chain) &&
        determines(each, subject, [right(chain)], earlier),
    );
  if (source) return { ...asked, premises: [equationOf(source)], worth: 3.5 };
  const isSum = /^[a-z](?: ?\+? ?[a-z]){1,3}$/.test(subject);
  const concluded = chain.implied || CONCLUDED.test(statement.prose.slice(0, formula.at));
  const isSolved =
    !isVariable(subject) || SOLVES.test(`${statement.heading?.prose} ${statement.prose}`);
  return concluded && isSolved && (isName(subject) || isSum) && right(chain) !== '0'
    ? { ...asked, worth: 2.5 }
    : null;
}

const OPERATION =
  /\b(squar|cub|multipl|divid|subtract|add|expand|cross-multipl|complet|factor|substitut|clear)(?:e|y|ing|ying)?\b((?: (?!gives|yields|we |to get|results)[\w\uFFFC-]+){0,9})(?:,? (?:gives|yields|we get|we have|we obtain|to get)(?: us)?)?:? ?$/i;
const IMPERATIVE_ENDINGS = [
  [/(?:squar|cub|divid|complet|substitut)$/, '$&e'],
  [/multipl$/, '$&y'],
] as const;

/** "Squaring both sides gives…": a named operation on the equation just before. */
function askToTransform(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const { statement, formula, chain } = places[index]!;
  const before = places
    .slice(Math.max(0, index - 4), index)
    .findLast((place) => place.statement !== statement);
  const operation = OPERATION.exec(statement.prose.slice(0, formula.at));
  if (!operation || !before || isAssignment(chain) || statement.index - before.statement.index > 2)
    return null;
  const [, stem = '', object = ''] = operation;
  const [from, to] = [equationOf(before.chain), equationOf(chain)];
  const isWhole = (place: Place) =>
    place.chain.members.length === 2 && place.formula.chains.length === 1;
  if (!isWhole(before) || !isWhole(places[index]!) || formula !== statement.formulas.at(-1))
    return null;
  if (
    !/both sides|the square|through|the (?:entire )?equation(?! \(?\d)/.test(object) ||
    /\b(?:this|these|it|into|from (?:the|eq))\b/.test(object)
  )
    return null;
  const symbols = symbolsOf(from);
  if (
    symbols.length === 0 ||
    `${from}${to}`.includes('\\text') ||
    !symbolsOf(to).every((symbol) => symbols.includes(symbol))
  )
    return null;
  const verb = IMPERATIVE_ENDINGS.reduce(
    (word, [stemEnd, ending]) => word.replace(stemEnd, ending),
    stem.toLowerCase(),
  );
  const start = statement.prose.indexOf(object, operation.index);
  return {
    label: 'Algebraic Manipulation',
    question: phrasing.transform(from, verb + wording(statement, start, start + object.length)),
    answer: to,
    worth: operationCount(from) > 2 ? 3 : 2,
  };
}

const isProduct = (formula: string) =>
  /\)(?:\^\{?\d+\}?)?$/.test(formula) &&
  !/(?!^)[-+]|frac/.test(formula.replace(/\((?:[^()]|\([^()]*\))*\)/g, ''));

/** The two forms of one expression: across an equals sign, or across two lines of working. */
function formsAt(places: Place[], index: number): [string, string] | null {
  const { chain, statement } = places[index]!;
  const before = places[index - 1];
  const isNear = before && statement.index - before.statement.index <= 2;
  if (chain.members.length === 1)
    return isNear &&
      /[:：] ?$|gives $|to $|as $/.test(statement.prose.slice(0, places[index]!.formula.at))
      ? [right(before.chain), left(chain)]
      : null;
  if (right(chain) !== '0') return [left(chain), right(chain)];
  return isNear && right(before.chain) === '0' && isProduct(left(chain))
    ? [left(before.chain), left(chain)]
    : null;
}

function askToRewrite(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const [from, to] = formsAt(places, index) ?? ['', ''];
  const hasTerms = /[\w)}] ?[-+]|frac|\\(?:sin|cos|tan)/.test(from);
  const isWork =
    operationCount(from.replaceAll('(-', '(')) > (from.includes(')') ? 1 : 2) || isProduct(to);
  if (!hasTerms || !isWork || from === to || isConstant(from)) return null;
  const expands = /\) ?(?:\^|\()|\w\(/.test(from) && !/[(/]|frac/.test(to);
  const word =
    isProduct(to) && !isProduct(from)
      ? phrasing.factor
      : expands
        ? phrasing.expand
        : phrasing.simplify;
  if ((word === phrasing.simplify && to.length >= from.length) || !sameAnswer(from, to))
    return null;
  return {
    label: 'Algebraic Manipulation',
    question: word(from),
    answer: to,
    subject: from,
    fact: `$${from} = ${to}$.`,
    worth: word === phrasing.factor ? 3.5 : 3,
  };
}

const FORMULATES =
  /(?:^|,? )(?:(?:so|and|thus|therefore|hence),? )?(?:we (?:can |now |must )?(?:set up|write|have|get|form|obtain|equate|set them equal)|(?:this|which) (?:gives|leads to|translates to)(?: us)?)(?: (?:the|an)(?: following)? (?:equation|proportion))?: ?$|: ?$/i;
const STATES_CONDITION =
  /^(?:Since|Because|Given|According to|We are (?:given|told)|We know|The problem (?:states|says|tells)|It is given|For [^,]+ to be) |\bmust (?:be )?equal\b/;

/** "Since the perimeter is 30, we have…": the first equation, put together from words. */
function askToFormulate(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const { statement, before, formula, chain } = places[index]!;
  if (chain.members.length !== 2 || formula.chains.length > 1 || isName(left(chain))) return null;
  const ending = FORMULATES.exec(statement.prose.slice(0, formula.at));
  const source = ending?.index === 0 ? before : statement;
  if (!ending || !source) return null;
  const words = wording(source, 0, ending.index || undefined);
  const equation = equationOf(chain);
  const symbols = symbolsOf(equation);
  const isWordy = words.replace(/\$[^$]*\$/g, '').split(' ').length > 7;
  if (
    !STATES_CONDITION.test(words) ||
    !isWordy ||
    symbols.length === 0 ||
    symbols.length > 3 ||
    equation.includes('\\text')
  )
    return null;
  // A later equation in the same symbols is working, and its form is arbitrary.
  if (equationsBefore(places, index, symbols).some((each) => !isName(left(each)))) return null;
  return {
    label: 'Formulation',
    question: phrasing.formulate(listFormulas(symbols, phrasing)),
    answer: equation,
    subject: equation,
    basis: words.replace(/^(?:Since|Because|Given(?: that)?) /, ''),
    worth: 3,
  };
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
  if (!source && !(worked && operationCount(chain.members[1]!) > 0)) return null;
  return {
    label: 'Formulation',
    question: subject.includes("'(")
      ? phrasing.identify(subject)
      : phrasing.express(subject, listFormulas(symbols, phrasing)),
    premises: [source ? equationOf(source) : `${subject} = ${chain.members[1]}`],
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
    return factors.every(isPrime) && from !== to && from.length > 1
      ? { label: 'Evaluation', question: phrasing.primes(from), worth: 3 }
      : null;
  }
  const operations = operationCount(from.replace(/\(-/g, '('));
  if (
    operations === 0 ||
    isUnfinished(to) ||
    /sin|cos|tan|sec|csc|cot|log|binom|!/.test(to) ||
    (to.length >= from.length && /\D/.test(to) && !/\\(?:sin|cos|tan)|\^/.test(from))
  )
    return null;
  const ask = /^\\[dt]?frac\{\d+\}\{\d+\}$|^\\sqrt\{\d+\}$/.test(from)
    ? phrasing.simplify
    : phrasing.evaluate;
  const isRoutine =
    !/binom|!|sqrt|frac.*frac|\\(?:sin|cos|tan|log|gcd)|\d\d\)?\^|\^\{?(?:[3-9]|\d\d)|\d\d ?(?:\\times|\\cdot|[*×]) ?\d\d/.test(
      from,
    );
  const worth = Math.min(3, operations * 0.5 + (isRoutine ? 0.5 : 1.5));
  const isSlight = isRoutine && !/\d\d|[/^]|frac/.test(from);
  return { label: 'Evaluation', question: ask(from), worth: isSlight ? 1 : worth };
}

function ask(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const place = places[index]!;
  const { chain } = place;
  const [subject, value] = [left(chain), right(chain)];
  const constant = isConstant(value);
  if (chain.modulus) {
    const isReduced = /^\d+$/.test(subject) && Number(subject) <= Number(chain.modulus);
    return chain.members.length > 1 &&
      !isReduced &&
      /^\d+$/.test(value) &&
      (isConstant(subject) || isName(subject))
      ? {
          label: 'Modular Reduction',
          question: phrasing.reduce(subject, chain.modulus),
          worth: /\d\d\d|\^\{?[1-9]|^\d+$/.test(subject) ? 3 : 2,
        }
      : null;
  }
  if (constant && isConstant(subject) && /^\d+$/.test(subject) && chain.members.length > 1)
    return askToEvaluate(chain, phrasing);
  if (constant && isUnfinished(value)) return null;
  const name = nameFor(place, places[index + 1]);
  const named = name && askByName(name, chain, phrasing);
  if (named && !name.bare) return named;
  if (chain.members.length === 1 || value === '0') {
    const rewritten = askToRewrite(places, index, phrasing);
    if (rewritten || chain.members.length === 1) return rewritten;
  }
  if (subject.includes('\\text') && !isConstant(subject) && !/^[PE]\(/.test(subject)) return named;
  if (value.includes('\\text')) return null;
  if (isConstant(subject)) return constant ? (named ?? askToEvaluate(chain, phrasing)) : null;
  if (!constant)
    return named ?? askToRewrite(places, index, phrasing) ?? askToExpress(places, index, phrasing);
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
          formula.chains.map((chain) => ({
            statement,
            before: statements[statement.index - 1],
            formula,
            chain,
          })),
        ),
  );
  const seen = new Set<string>();
  return places.flatMap(({ statement, formula, chain }, index): Finding[] => {
    // A result counts where it is reached, not where it is quoted later.
    const isKnown = chain.members.length === 2 && seen.has(equationOf(chain));
    seen.add(equationOf(chain));
    if (isKnown) return [];
    const lead = statement.prose.slice(Math.max(0, formula.at - 40), formula.at);
    if (!chain.implied && chain.members.length < 3 && SUPPOSED.test(lead)) return [];
    const asked =
      ask(places, index, phrasing) ??
      askToTransform(places, index, phrasing) ??
      askToFormulate(places, index, phrasing);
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
        fact: chain.modulus
          ? `$${left(chain)} \\equiv ${right(chain)} \\pmod{${chain.modulus}}$.`
          : `$${equationOf(chain)}$.`,
        working: chain.members.length > 2 && !chain.modulus ? chain.members.join(' = ') : null,
        ...asked,
        premises: [...(asked.premises ?? []), ...assigned.map(equationOf)],
      },
    ];
  });
}
