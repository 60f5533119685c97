import type { Finding } from './finding';
import { isName, symbolsOf } from './formula';
import { listFormulas, type Phrasing } from './questions';
import { wording, type Statement } from './statements';
import type { Task } from './task';
import { tokenize, tokenList } from './tokens';

const DEFINES =
  /\b(?:let|denot\w+|defin\w+|where|represent\w*|call\w*|suppose|assum\w+|assign\w*|place|introduc\w+|for some|of the form|set)\b|[设令记]|其中/i;
/** "the radius r": a noun that says what the symbol after it is. */
const APPOSITION =
  /\b(?:the|with|and|of|has|a) (?:[a-z-]+ ){0,2}(?!equation|expression|formula|identity|into|that|have|get|term|for |from|and |by |is |of |to |in |as )[a-z]{3,} \(?$/i;
const CONNECTIVE =
  /^(?:(?:so|then|thus|now|next|first|therefore|hence|also|okay|alright|finally|but|and|similarly|again|here|however)\b,? )+/i;
const CONDITION =
  /^(?:Case\b[^:]*:[^:]*|(?:For|If|When|At|With) [^:]*?(?=:|, (?!\uFFFC)|$)|[当若][^，：]*)/;
const MAX_DEFINITIONS = 4;

const symbolsIn = (text: string) => symbolsOf(text.match(/\$[^$]+\$/g)?.join(' ') ?? '');

function sentence(statement: Statement): string {
  const text = wording(statement)
    .replace(CONNECTIVE, '')
    .replace(/[,:;：]$/, '');
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?。；]$/.test(text) ? '' : '.');
}

/** How the text says what a symbol is, or null if it just starts to use it. */
function definitionOf(symbol: string, statements: Statement[], finding: Finding): string | null {
  for (const statement of statements.slice(0, finding.statement.index + 1)) {
    const { prose, formulas } = statement;
    const holder = formulas.find(
      ({ text }) => text.includes(symbol) && symbolsOf(text).includes(symbol),
    );
    const inWords =
      symbol.length === 1 && symbol !== 'a' && DEFINES.test(prose) && prose.includes(` ${symbol} `);
    if (statement.isHeading || (!holder && !inWords)) continue;
    if (statement === finding.statement) return null;
    const leadIn = statements[statement.index - 1];
    const listed = leadIn?.prose.endsWith(':') && DEFINES.test(leadIn.prose);
    if (DEFINES.test(prose)) return prose.endsWith(':') ? null : sentence(statement);
    if (leadIn && listed && prose.startsWith('\uFFFC'))
      return `${sentence(leadIn).slice(0, -1)}: ${wording(statement)}`;
    const named = formulas.some(({ at, chains: [chain] }) => {
      const subject = chain?.members[0];
      return (
        subject &&
        isName(subject) &&
        symbolsOf(subject).includes(symbol) &&
        APPOSITION.test(prose.slice(Math.max(0, at - 50), at))
      );
    });
    if (named && !prose.endsWith(':')) return sentence(statement);
  }
  return null;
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
    return wording(holder, start, start + condition.length).replace(/^Case \w+: /, '');
  }
  return null;
}

const numbersIn = (text: string) => tokenList(tokenize(text)).filter((token) => /^\d/.test(token));

/** The task's sentences that supply the numbers in a finding's working. */
function givensFor(finding: Finding, task: Task): string[] {
  const used = new Set(numbersIn(finding.working ?? wording(finding.statement)));
  return task.statements
    .filter(
      ({ prose }) =>
        prose.endsWith('.') &&
        /^[A-Z]/.test(prose) &&
        !/\b(?:find|compute|determine|express|enter|answer|evaluate|simplify|calculate)\b/i.test(
          prose,
        ),
    )
    .map((statement) => wording(statement))
    .filter((text) =>
      numbersIn(text).some((number) =>
        number.length > 1 || Number(number) > 2 ? used.has(number) : false,
      ),
    )
    .slice(0, 2);
}

export interface SetUp {
  /** Without these the question cannot be answered. */
  needed: string[];
  /** Each may be left out if it would give something away. */
  helpful: string[];
}

/** What a finding's question takes for granted. Null when a symbol in it is never defined. */
export function setUpFor(
  finding: Finding,
  statements: Statement[],
  task: Task,
  phrasing: Phrasing,
): SetUp | null {
  const condition = conditionOf(finding.statement, statements);
  const needed = condition ? [phrasing.case(condition)] : [];
  if (finding.premises.length > 0)
    needed.push(phrasing.premises(listFormulas(finding.premises, phrasing)));
  const definitions: string[] = [];
  const symbols = new Set(symbolsIn([finding.question, ...needed].join(' ')));
  for (const symbol of symbols) {
    if (task.symbols.has(symbol)) continue;
    const definition = definitionOf(symbol, statements, finding);
    if (definition === null) {
      // "the radius $r$" defines its own symbol.
      if (APPOSITION.test(finding.question.split(`$${symbol}$`)[0]!)) continue;
      return null;
    }
    if (definitions.includes(definition)) continue;
    if (definitions.push(definition) > MAX_DEFINITIONS) return null;
    for (const further of symbolsIn(definition)) symbols.add(further);
  }
  const { heading } = finding.statement;
  const isGoal =
    heading &&
    !condition &&
    /^(?:Find|Compute|Calculate|Determine|Simplify|Solve|Express|Factor|Expand|Count|Convert|Evaluate|Reduce|求|计算)/.test(
      heading.prose,
    ) &&
    symbolsIn(wording(heading)).every((symbol) => symbols.has(symbol) || task.symbols.has(symbol));
  return {
    needed: [...definitions.reverse(), ...needed],
    helpful: [...(isGoal ? [phrasing.goal(wording(heading))] : []), ...givensFor(finding, task)],
  };
}
