import { optionsOf, readChoice } from '../../answers/choices';
import type { AnnotatedTrace } from '../../exit/annotated-trace';
import { familyOf, symbolsOf } from './formula';
import { statementsOf, wording, type Statement } from './statements';
import { mentions, presents, tokenize, type Tokens } from './tokens';

/** What the student is told before any stage. */
export interface Task {
  tokens: Tokens;
  statements: Statement[];
  /** The families of the symbols that it uses. */
  symbols: Set<string>;
  /** Each way to give the final answer away: itself and, for a choice, the option's text. */
  finals: Tokens[];
}

const DRAWING = /\[asy\][^]{0,5000}?\[\/asy\]/g;

const POINT_LABEL = /(?<=\("\$?)[A-Za-z](?=\$?")/g;

function optionText(text: string, answer: string): string | undefined {
  const choice = readChoice(answer);
  return choice ? optionsOf(text).get(choice.letters) : undefined;
}

export function readTask({ question, context, gold }: AnnotatedTrace, answer: string): Task {
  const text = context ? `${context}\n${question}` : question;
  const statements = statementsOf(text.replace(DRAWING, '\n'));
  const written = statements.flatMap(({ prose, formulas }) => [
    ...formulas.map((formula) => formula.text),
    ...(prose.match(/\b(?:[b-zB-HJ-Z]|[A-Z]{2,6})\b/g) ?? []),
  ]);
  const finals = [answer, gold, optionText(text, answer)].flatMap((final) =>
    final ? tokenize(final.replace(/^[a-z] ?=|^0+(?=\d)|(?<=\d)\s?\\(?:text|mbox)\{.*/g, '')) : [],
  );
  return {
    tokens: tokenize(text),
    statements,
    symbols: new Set(
      symbolsOf([...written, ...(text.match(POINT_LABEL) ?? [])].join(' ')).map(familyOf),
    ),
    finals: [...new Set(finals)],
  };
}

/** A short value that the task holds too may be used again, so long as it is not given as a result. */
export function reveals(text: Tokens, value: Tokens, task: Task): boolean {
  return (
    mentions(text, value) &&
    (value.length > 7 || !mentions(task.tokens, value) || presents(text, value))
  );
}

const ASKS =
  /\?|？|^(?:Find|Compute|Determine|Calculate|Evaluate|Simplify|Solve|Express|Write|Convert|Enter)\b|求|（ ?）|___/;
const OWN_QUESTION =
  /\b(?:what|how|which|find|compute|determine|calculate|evaluate|simplify|solve)\b/i;

/** The task's own question, without the givens before it. */
export function askingSentence({ statements }: Task): string | null {
  const asking =
    statements.findLast(({ prose }) => OWN_QUESTION.test(prose) && ASKS.test(prose)) ??
    statements.findLast(({ prose }) => ASKS.test(prose) || OWN_QUESTION.test(prose));
  return asking && /[.?？。）)_\uFFFC]$/.test(asking.prose) ? wording(asking) : null;
}
