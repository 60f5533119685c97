import type { Finding } from './finding';
import { familyOf, isConstant, isName, symbolsOf } from './formula';
import { listFormulas, type Phrasing } from './questions';
import { lowerTitle } from './rules/names';
import { FORMULA, wording, type Statement } from './statements';
import type { Task } from './task';
import { mentions, numbersIn, tokenize } from './tokens';

const DEFINES =
  /\b(?:let|denot\w+|defin\w+|where|represent\w*|call\w*|suppose|assum\w+|assign\w*|place|introduc\w+|for some|of the form|set)\b|[设令记]|其中/i;
/** "$r$ is the rate", or "Rate: $r = 5$", as in a list of symbols. */
const GLOSS =
  /^\uFFFC (?:is the |be the |\([a-z])|^[A-Z][a-z]+(?: [a-z]+){0,3}(?<!ing|gives|get|is|have|^Then|^So|^Thus|^Now|^Therefore|^Hence|^Simplify|^Solve|for): \uFFFC\.?$/;
const NOT_DEFINING =
  /\blet(?:['’]s| me| us) (?!denote|define|call|assume|assign|say|place|set(?! up))|\bset (?:up|of)\b/gi;
/** "the radius r": the words before a symbol that say what it is. */
const APPOSITION =
  /\b[Tt]he ((?:(?!the |first|last|equation|expression|formula|identity|value|function|into |that |we |is |for |from |and |by |to |in |as |with |gives|becomes)[a-z-]+ |of the ){1,5})(?<!of |the )\(?$|\bthe (substitution): $/;
const AFTER_APPOSITION =
  /^(?:$|[^ ]| (?:is|of|and|in|to|for|from|as|using|between|can|must|by|with|at) )/;
/** "To find the area, we…": the part of a sentence that only announces the plan. */
const PURPOSE = /^To [^:]*?, (?=we |let|first)/;
const METHOD =
  /\b(?:[Uu]s(?:e|ing)|[Aa]pply(?:ing)?|[Bb]y) ((?:the )?(?:(?!the |this |same |given |above |following |and |in )[\w'’-]+ ){1,4}(?:[Tt]heorem|[Ff]ormulas?|[Ii]dentity|[Ii]nequality|[Pp]rinciple|[Aa]lgorithm)|the [Ll]aw of \w+)(?! of| for)/;
const CONNECTIVE =
  /^(?:(?:so|then|thus|now|next|first|therefore|hence|also|okay|alright|finally|but|and|similarly|again|here|however)\b,? )+/i;
const CONDITION =
  /^(?:Case\b[^:]*:[^:]*|(?:For|If|When|At|With) [^:]*?(?=:|, (?!\uFFFC)|$)|[当若][^，：]*)/;
const AIM =
  /^(?:find|compute|calculate|determine|count|convert|express|substitute|differentiate|m(?:ax|in)imize) \S+ \S+ \S|^(?:求|计算)../;
/** Words that lean on text which the student does not see, or that only push symbols about. */
const LEANS =
  /\b(?:this|these|those|that gives|it|them|they|above|previous\w*|earlier|back|here|again|both sides|into the (?:equation|formula)|step by step|(?:first|second|third|original|each|both|two) (?:equation|term|part|expression)s?|equations? \(?\d|step \d|simplif\w+|becomes|wait|hmm|maybe|answer|I|let me|let['’]s)\b|\(\d\)|\?|\uFFFC \uFFFC|上式|两式|这/i;
/** The equation of a curve needs no word on these. */
const COORDINATES = /(?<![A-Za-z])[xyz](?![A-Za-z_])/g;
const MUSING =
  /^(?:(?:maybe|perhaps)(?: instead,)? )?(?:I|we) (?:can|could|should) |,? and see (?:if|what|whether) .*/gi;
const TOPIC_REACH = 5;
const MAX_DEFINITIONS = 4;

const symbolsIn = (text: string) =>
  symbolsOf(
    text
      .match(/\$[^$]+\$/g)
      ?.join(' ')
      .replaceAll('P(\\text', '(\\text') ?? '',
  );

function asSentence(words: string): string {
  const text = words
    .replace(PURPOSE, '')
    .replace(CONNECTIVE, '')
    .replace(MUSING, '')
    .replace(/[,:;：]$/, '');
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?。；]$/.test(text) ? '' : '.');
}

const sentence = (statement: Statement) => asSentence(wording(statement));

/** How the text says what a symbol is, or null if it just starts to use it. */
function definitionOf(
  symbol: string,
  statements: Statement[],
  finding: Finding,
  phrasing: Phrasing,
): string | null {
  const family = familyOf(symbol);
  let fallback: string | null = null;
  for (const statement of statements.slice(0, finding.statement.index + 1)) {
    const { prose, formulas } = statement;
    const holders = formulas.filter(
      ({ text }) =>
        text.includes(family) && symbolsOf(text).some((each) => familyOf(each) === family),
    );
    const inWords = /^[^aAI]$/.test(symbol) && prose.includes(` ${symbol} `);
    if (statement.isHeading || (holders.length === 0 && !inWords)) continue;
    const isEarlier = statement !== finding.statement;
    if (isEarlier && DEFINES.test(prose.replace(NOT_DEFINING, '')) && !prose.endsWith(':'))
      return fallback ?? sentence(statement);
    if (
      isEarlier &&
      GLOSS.test(prose) &&
      familyOf(formulas[0]?.chains[0]?.members[0] ?? '') === family
    )
      return fallback ?? sentence(statement);
    const leadIn = statements
      .slice(Math.max(0, statement.index - MAX_DEFINITIONS), statement.index)
      .findLast((each) => !each.prose.startsWith(FORMULA));
    if (
      isEarlier &&
      leadIn?.prose.endsWith(':') &&
      DEFINES.test(leadIn.prose.replace(NOT_DEFINING, '')) &&
      prose.startsWith(FORMULA)
    ) {
      return fallback ?? `${sentence(leadIn).slice(0, -1)}: ${sentence(statement)}`;
    }
    const bare = holders.find(({ chains: [chain] }) => chain?.members[0] === symbol);
    const noun =
      bare && APPOSITION.exec(prose.slice(Math.max(0, bare.at - 70), bare.at))?.findLast(Boolean);
    if (!noun || !AFTER_APPOSITION.test(prose.slice(bare.at + 1))) continue;
    const isSubstitution = noun.includes('substitution');
    fallback ??= isSubstitution
      ? phrasing.premises(`$${bare.text}$`)
      : phrasing.denotes(symbol, `the ${noun.trim()}`);
  }
  return fallback;
}

/** The case under which a statement holds: "For n = 2", "Case 1: x > 0". */
export function conditionOf(statement: Statement, statements: Statement[]): string | null {
  const before = statements.slice(Math.max(0, statement.index - 3), statement.index);
  const leadIn = before.findLast(
    ({ prose, heading }) => heading === statement.heading && /[:：]$/.test(prose),
  );
  for (const holder of [statement, leadIn, statement.heading]) {
    if (!holder) continue;
    const start = CONNECTIVE.exec(holder.prose)?.[0].length ?? 0;
    const rest = holder.prose.slice(start);
    const condition = CONDITION.exec(rest.charAt(0).toUpperCase() + rest.slice(1))?.[0];
    if (!condition || (holder === statement && condition.length > rest.length - 3)) continue;
    const text = wording(holder, start, start + condition.length).replace(/^Case \w+: /, '');
    if (!/^For \$\w\$$/i.test(text)) return text;
  }
  return null;
}

/** The task's sentences that supply the numbers in a finding's working, or else speak of its subject. */
function givensFor(finding: Finding, task: Task): string[] {
  const used = new Set(numbersIn(finding.working ?? wording(finding.statement)));
  const givens = task.statements
    .filter(
      ({ prose }) =>
        /^[A-Z].*\.$|。$/.test(prose) &&
        !/\b(?:find|compute|determine|express|enter|answer|evaluate|simplify|calculate|solve|convert)\b/i.test(
          prose,
        ),
    )
    .map((statement) => wording(statement));
  const supplying = givens.filter((text) => {
    const numbers = numbersIn(text);
    const shared = numbers.filter((number) => used.has(number));
    // 0, 1 and 2 are in most formulas.
    return shared.length * 2 >= numbers.length && shared.some((number) => !/^[012]$/.test(number));
  });
  const nouns =
    finding.question
      .match(/(?<![\\\w])[a-z]{4,}/g)
      ?.filter((word) => !/^(?:what|that|with|from|many|terms|value)$/.test(word)) ?? [];
  const related = givens.filter((text) => nouns.some((noun) => text.includes(noun)));
  return (supplying.length > 0 ? supplying : related).slice(0, 2);
}

/** The task's equations in the symbols that a finding asks about. */
function taskEquations({ question, premises }: Finding, task: Task, phrasing: Phrasing): string[] {
  const symbols = premises.length > 0 || question.includes('=') ? [] : symbolsIn(question);
  const equations = task.statements
    .flatMap(({ formulas }) => formulas)
    .map(({ text }) => text)
    .filter(
      (text) => text.includes('=') && symbolsOf(text).some((symbol) => symbols.includes(symbol)),
    );
  return equations.length > 0 && equations.length <= 3
    ? [phrasing.given(listFormulas(equations, phrasing))]
    : [];
}

/** A statement up to `end` as a sentence, if it says something and can be read on its own. */
export function explanation(
  statement: Statement,
  isKnown: (symbol: string) => boolean,
  end?: number,
): string | null {
  const prose = statement.prose.slice(0, end);
  const words = prose.match(/[A-Za-z]{3,}|\p{Script=Han}{2}/gu) ?? [];
  if (statement.isHeading || words.length < 4 || LEANS.test(prose) || /[:：]$/.test(prose))
    return null;
  const text = asSentence(wording(statement, 0, end));
  return symbolsIn(text).every(isKnown) ? text : null;
}

/** The words with which the text first brings in the formula that a finding starts from. */
function originOf(
  { start, statement: own }: Finding,
  statements: Statement[],
  isKnown: (symbol: string) => boolean,
): string | null {
  if (!start) return null;
  const sides = start.split(' = ');
  for (const statement of statements.slice(0, own.index + 1)) {
    const formula = statement.formulas.find(({ chains }) =>
      chains.some(({ members }) => sides.every((side) => members.includes(side))),
    );
    if (!formula) continue;
    // The formula may run on to the result, so only its start is quoted.
    const formulas = statement.formulas.map((each) =>
      each === formula ? { ...each, text: start } : each,
    );
    const before = statements[statement.index - 1];
    return (
      explanation({ ...statement, formulas }, isKnown, formula.at + 1) ??
      (before &&
      sides.length > 1 &&
      numbersIn(wording(before)).some((number) => numbersIn(start).includes(number))
        ? explanation(before, isKnown)
        : null)
    );
  }
  return null;
}

export interface SetUp {
  /** Without these the question cannot be answered. */
  needed: string[];
  /** Each may be left out if it would give something away. */
  helpful: string[];
  /** Where the formula that the question starts from comes from, or what it is for. */
  origin: string | null;
  /** The theorem or formula that the text names. */
  method: string | null;
}

/** What a finding's question takes for granted. Null when a symbol in it is never defined. */
export function setUpFor(
  finding: Finding,
  statements: Statement[],
  task: Task,
  phrasing: Phrasing,
): SetUp | null {
  const stated = finding.basis ? null : conditionOf(finding.statement, statements);
  // A question that quotes its sentence has the case in it.
  const condition = stated && finding.question.startsWith(stated.split('$')[0]!) ? null : stated;
  if (finding.needsCase && !condition) return null;
  const needed = condition ? [phrasing.case(condition)] : [];
  if (finding.basis) needed.push(asSentence(finding.basis));
  if (finding.premises.length > 0)
    needed.push(phrasing.premises(listFormulas(finding.premises, phrasing)));
  const definitions: string[] = [];
  const symbols = new Set(
    symbolsIn(
      [
        finding.question,
        ...needed,
        finding.label === 'Formulation' ? `$${finding.answer.replace(COORDINATES, '')}$` : '',
      ].join(' '),
    ),
  );
  for (const symbol of symbols) {
    if (task.symbols.has(familyOf(symbol))) continue;
    const definition = definitionOf(symbol, statements, finding, phrasing);
    const [beforeSymbol, ...after] = finding.question.split(`$${symbol}$`);
    const isSelfExplained = after.length > 0 && APPOSITION.test(beforeSymbol!);
    if (isSelfExplained) continue;
    if (definition === null) {
      // A general formula is only a hint, so the question can do without one in unexplained symbols.
      const canDoWithout =
        finding.premises.length > 0 &&
        finding.working !== null &&
        isName(finding.subject) &&
        finding.question.includes(`$${finding.subject}$`) &&
        isConstant(finding.answer);
      return canDoWithout
        ? setUpFor({ ...finding, premises: [] }, statements, task, phrasing)
        : null;
    }
    if (definitions.includes(definition)) continue;
    if (definitions.push(definition) > MAX_DEFINITIONS) return null;
    for (const further of symbolsIn(definition)) symbols.add(further);
  }
  const { heading, prose } = finding.statement;
  const givens = givensFor(finding, task);
  const method = METHOD.exec(prose)?.[1];
  const title =
    heading && !condition && finding.statement.index - heading.index <= TOPIC_REACH
      ? lowerTitle(wording(heading))
      : '';
  const isKnown = (symbol: string) => symbols.has(symbol) || task.symbols.has(familyOf(symbol));
  const aim =
    AIM.test(title) && !LEANS.test(title) && symbolsIn(title).every(isKnown)
      ? phrasing.aim(title)
      : null;
  const isForeign = finding.start && !mentions(task.tokens, tokenize(finding.start));
  const origin = isForeign ? (originOf(finding, statements, isKnown) ?? aim) : null;
  return {
    needed: [
      ...definitions.reverse(),
      ...needed.filter(
        (line) =>
          !finding.premises.some(
            (premise) =>
              line === phrasing.premises(`$${premise}$`) &&
              definitions.some((text) => text.includes(premise)),
          ),
      ),
    ],
    helpful: givens.length > 0 ? givens : taskEquations(finding, task, phrasing),
    origin,
    method: method ? phrasing.premises(method) : null,
  };
}
