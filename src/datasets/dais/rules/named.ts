import type { Label } from '../finding';
import {
  isConstant,
  isName,
  isVariable,
  operationCount,
  symbolsOf,
  wordsOf,
  type Chain,
} from '../formula';
import { wording } from '../statements';
import { listFormulas, type Phrasing } from '../questions';
import { nameAfter, nameBefore, nameFromLabel, nameFromTitle, type Name } from './names';
import { type Place, type Asked, left, right, equationOf, isTuple } from './place';

export const labelForName = (name: string): Label =>
  /number of|个数|种数/.test(name) ? 'Counting' : 'Quantity Derivation';

export function nameFor(
  { statement, formula, chain }: Place,
  next: Place | undefined,
): Name | null {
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
  return (
    (fits ? titled : null) ?? (words ? nameFromLabel(words, words.includes(' ')) : null) ?? spoken
  );
}

const OPENING =
  /^(?:(?:so|then|thus|now|next|first|therefore|hence|also|and|but|okay|well)\b,? |所以|因此|那么)*/i;
const UNIT =
  /^ (?!(?:and|or|so|as|is|in|to|for|which|because|since|but|when|if)\b)[a-z]{2,}(?: [a-z]+){0,4}(?=[.,;]|$)|^ ?\p{Script=Han}{1,4}(?=[，。；,.]|$)/u;
const NO_SUBJECT =
  /\b(?:we|I|us|me|it|this|that|these|which|there|gives?|get|answer|total of)\b|[:：\uFFFC]|得|答案/i;

/** "Mia bakes 7 * 12 = 84 muffins" asks "Mia bakes how many muffins?", which needs no grammar. */
export function askHowMany({ statement, formula, chain }: Place): Asked | null {
  const unit = UNIT.exec(statement.prose.slice(formula.at + 1))?.[0];
  if (!unit || chain.members.length < 2 || !chain.members.every(isConstant)) return null;
  const words = wording(statement, 0, formula.at).replace(OPENING, '');
  const isChinese = !/[a-z]/.test(unit);
  const isClause = isChinese ? words.length > 1 : /^\S+ \S+ /.test(words);
  if (!isClause || NO_SUBJECT.test(statement.prose.slice(0, formula.at))) return null;
  const lead = words.charAt(0).toUpperCase() + words.slice(1);
  return {
    label: 'Quantity Derivation',
    question: isChinese ? `${lead.trim()}多少${unit.trim()}？` : `${lead}how many${unit}?`,
    fact: `${lead}${right(chain)}${unit}${isChinese ? '。' : '.'}`,
    worth: 3.5,
  };
}

export function askByName(name: Name, chain: Chain, phrasing: Phrasing): Asked | null {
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
  const isSum = name.bare && expression !== undefined && isConstant(expression);
  const needsSymbol = members.length > 1 && isVariable(subject) && !name.text.includes('$');
  const text = needsSymbol && name.bare ? `${name.text} $${subject}$` : name.text;
  return {
    label: symbols.length > 0 ? 'Formulation' : labelForName(text),
    question:
      symbols.length > 0
        ? phrasing.inTermsOf(text, listFormulas(symbols, phrasing))
        : isSum
          ? phrasing.evaluateFor(expression, text)
          : phrasing.named(text, name.plural),
    subject: name.text,
    fact: phrasing.fact(text, `$${value}$`),
    start: name.bare ? expression : undefined,
    premises:
      name.bare && expression && !isSum
        ? [needsSymbol ? `${subject} = ${expression}` : expression]
        : [],
    worth: (symbols.length > 0 ? 2.5 : 4) + (members.length > 1 ? 1 : -0.5) - (name.bare ? 1.5 : 0),
  };
}
