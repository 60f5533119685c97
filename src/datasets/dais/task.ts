import { optionsOf, readChoice } from '../../answers/choices';
import { sameAnswer } from '../../answers/equality';
import type { AnnotatedTrace } from '../../exit/annotated-trace';
import { familyOf, isConstant, symbolsOf } from './formula';
import { statementsOf, wording, type Statement } from './statements';
import { mentions, presents, tokenize, type Tokens } from './tokens';

/** What the student is told before any stage. */
export interface Task {
  tokens: Tokens;
  /** The digits that it gives as words. */
  spelled: string[];
  statements: Statement[];
  /** The families of the symbols that it uses. */
  symbols: Set<string>;
  answer: string;
  /** Each way to give the final answer away: itself and, for a choice, the option's text. */
  finals: Tokens[];
}

const DIGITS = 'zero one two three four five six seven eight nine'.split(' ');
const DRAWING = /\[asy\][^]{0,5000}?\[\/asy\]/g;

const POINT_LABEL = /(?<=\("\$?)[A-Za-z](?=\$?")/g;

function optionText(text: string, answer: string): string | undefined {
  const choice = readChoice(answer);
  return choice ? optionsOf(text).get(choice.letters) : undefined;
}

export function readTask(trace: AnnotatedTrace, answer: string): Task {
  const { question, context, gold } = trace;
  const text = context ? `${context}\n${question}` : question;
  const statements = statementsOf(text.replace(DRAWING, '\n'));
  const written = statements.flatMap(({ prose, formulas }) => [
    ...formulas.map((formula) => formula.text),
    ...(prose.match(/\b(?:[b-zB-HJ-Z]|[A-Z]{2,6})\b/g) ?? []),
  ]);
  const tokens = tokenize(text);
  const finals = [answer, gold, trace.answer, optionText(text, answer)].flatMap((final) =>
    final ? tokenize(final.replace(/^[a-z] ?=|^0+(?=\d)|(?<=\d)\s?\\(?:text|mbox)\{.*/g, '')) : [],
  );
  return {
    tokens,
    spelled: DIGITS.flatMap((word, digit) => (tokens.includes(` ${word} `) ? String(digit) : [])),
    statements,
    symbols: new Set(
      symbolsOf([...written, ...(text.match(POINT_LABEL) ?? [])].join(' ')).map(familyOf),
    ),
    answer,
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

export const isFinal = (value: string, { finals, answer }: Task) =>
  finals.includes(tokenize(value)) ||
  (!/^\d+$/.test(value) && isConstant(value) && sameAnswer(value, answer));

export const revealsFinal = (text: Tokens, task: Task) =>
  task.finals.some((final) => reveals(text, final, task));

const ASKS =
  /\?|？|^(?:Find|Compute|Determine|Calculate|Evaluate|Simplify|Solve|Express|Write|Convert|Enter)\b|求|（ ?）|___/;
const OWN_QUESTION =
  /\b(?:what|how|which|find|compute|determine|calculate|evaluate|simplify|solve)\b/i;

/** The task's own question, without the givens before it. */
export function askingSentence({ statements }: Task): string | null {
  const asking =
    statements.findLast(({ prose }) => OWN_QUESTION.test(prose) && ASKS.test(prose)) ??
    statements.findLast(
      ({ prose }) => (ASKS.test(prose) || OWN_QUESTION.test(prose)) && !/your answer/.test(prose),
    );
  return asking && /[.?？。）)_\uFFFC]$/.test(asking.prose) ? wording(asking) : null;
}
