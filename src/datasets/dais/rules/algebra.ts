import { sameAnswer } from '../../../answers/equality';
import { isConstant, isName, operationCount, symbolsOf } from '../formula';
import { listFormulas, type Phrasing } from '../questions';
import { wording } from '../statements';
import { tokenize } from '../tokens';
import {
  type Place,
  type Asked,
  left,
  right,
  equationOf,
  isAssignment,
  equationsBefore,
} from './place';

const OPERATION =
  /\b(squar|cub|multipl|divid|subtract|add|expand|cross-multipl|complet|factor|substitut|clear)(?:e|y|ing|ying)?\b((?: (?!gives|yields|we |to get|results)[\w\uFFFC-]+){0,9})(?:,? (?:gives|yields|we get|we have|we obtain|to get)(?: us)?)?:? ?$/i;
const IMPERATIVE_ENDINGS = [
  [/(?:squar|cub|divid|complet|substitut)$/, '$&e'],
  [/multipl$/, '$&y'],
] as const;

/** "Squaring both sides gives…": a named operation on the equation just before. */
export function askToTransform(places: Place[], index: number, phrasing: Phrasing): Asked | null {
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
    start: from,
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

export function askToRewrite(places: Place[], index: number, phrasing: Phrasing): Asked | null {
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
  if (
    (word === phrasing.simplify && tokenize(to).length >= tokenize(from).length) ||
    !sameAnswer(from, to)
  )
    return null;
  // What the next lines shorten further was only a link in the chain.
  const goesOn = places
    .slice(index + 1, index + 4)
    .some(
      ({ chain }) =>
        right(chain).length < to.length &&
        symbolsOf(right(chain)).length > 0 &&
        sameAnswer(right(chain), to),
    );
  const terms = to.split(/ [-+] /);
  if (word !== phrasing.factor && (goesOn || new Set(terms).size < terms.length)) return null;
  return {
    label: 'Algebraic Manipulation',
    question: word(from),
    answer: to,
    subject: from,
    start: from,
    fact: `$${from} = ${to}$.`,
    worth: word === phrasing.factor ? 3.5 : 3,
  };
}

const FORMULATES =
  /(?:^|,? )(?:(?:so|and|thus|therefore|hence),? )?(?:we (?:can |now |must )?(?:set up|write|have|get|form|obtain|equate|set them equal)|(?:this|which) (?:gives|leads to|translates to)(?: us)?)(?: (?:the|an)(?: following)? (?:equation|proportion))?: ?$|: ?$/i;
const STATES_CONDITION =
  /^(?:Since|Because|Given|According to|We are (?:given|told)|We know|The problem (?:states|says|tells)|It is given|For [^,]+ to be) |\bmust (?:be )?equal\b/;

/** "Since the perimeter is 30, we have…": the first equation, put together from words. */
export function askToFormulate(places: Place[], index: number, phrasing: Phrasing): Asked | null {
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

export function askToExpress(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const { chain } = places[index]!;
  const [subject, value] = [left(chain), right(chain)];
  const symbols = symbolsOf(value);
  const own = symbolsOf(subject);
  if (!isName(subject) || symbols.length > 2 || operationCount(value) === 0) return null;
  const isFunction = /^[A-Za-z]'?\(/.test(subject);
  if (!isFunction && own.some((symbol) => symbols.includes(symbol))) return null;
  const worked = chain.members.length > 2;
  const source = equationsBefore(places, index, [...own, ...symbols])
    .filter((each) => symbolsOf(equationOf(each)).length <= own.length + symbols.length)
    .find(
      (each) =>
        (left(each) !== subject && equationOf(each).includes(subject.replace("'", ''))) ||
        (subject.includes("'(") && left(each) === subject.replace("'", '')),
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
