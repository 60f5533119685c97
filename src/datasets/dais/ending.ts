import { sameAnswer } from '../../answers/equality';
import type { Finding } from './finding';
import { isConstant, operationCount } from './formula';
import type { SolutionPath } from './solution-path';
import { wording, type Statement } from './statements';
import { isFinal, revealsFinal, type Task } from './task';
import { gives, mentions, tokenize, type Tokens } from './tokens';

/** How a telling arrives at the answer. */
export interface Ending {
  /** The results before it. */
  findings: Finding[];
  /** Those that it is worked out from, each with its distance: 1 if it goes straight in. */
  distances: Map<Finding, number>;
  statement?: Statement;
  /** The answer as a result, if the text gives it a question. */
  finding?: Finding;
  /** The last calculation, in numbers alone. */
  sum?: string;
}

/** With more results than this after it, a value equals the answer only by chance. */
const MAX_AFTERTHOUGHTS = 1;

const ARTICLE = /\b[Aa] (?=[a-z]{2})/g;

/** What goes into a finding. */
export const inputsOf = ({ question, premises, working, statement }: Finding) =>
  tokenize(
    `${question} ${premises.join(' ')} ${working ?? wording(statement)}`.replace(ARTICLE, ''),
  );

/** 0, 1 and a number that the task holds too may have come from anywhere. */
export function feeds({ subject, answer }: Finding, inputs: Tokens, task: Task): boolean {
  const value = tokenize(answer);
  return (
    mentions(inputs, tokenize(subject)) ||
    (!/^[01]$/.test(answer) && mentions(inputs, value) && !mentions(task.tokens, value))
  );
}

function sumIn({ formulas }: Statement, task: Task): string | undefined {
  return formulas
    .flatMap(({ chains }) => chains)
    .filter(
      ({ members, modulus }) => !modulus && members.length > 1 && isFinal(members.at(-1)!, task),
    )
    .flatMap(({ members }) =>
      members
        .slice(0, -1)
        .filter(
          (member) =>
            isConstant(member) &&
            operationCount(member) > 0 &&
            !revealsFinal(tokenize(member), task) &&
            sameAnswer(member, members.at(-1)!),
        ),
    )[0];
}

export function endingOf(path: SolutionPath, task: Task): Ending {
  const answers = path.findings.filter(({ answer }) => isFinal(answer, task));
  const others = path.findings.filter((finding) => !answers.includes(finding));
  const from = others.at(-1 - MAX_AFTERTHOUGHTS)?.statement.index ?? 0;
  const tail = path.statements.slice(from).filter(path.counts);
  const worked = answers.filter(({ statement }) => statement.index >= from);
  const statement =
    tail.find((each) => sumIn(each, task)) ??
    worked.findLast(({ start }) => start)?.statement ??
    worked[0]?.statement ??
    tail.find((each) => task.finals.some((final) => gives(tokenize(wording(each)), final)));
  if (!statement) return { findings: others, distances: new Map() };

  const finding = worked.findLast((each) => each.statement === statement);
  const findings = others.filter((each) => each.statement.index <= statement.index);
  const distances = new Map<Finding, number>();
  const users = [
    { inputs: finding ? inputsOf(finding) : tokenize(wording(statement)), distance: 0 },
  ];
  for (const earlier of findings.toReversed()) {
    // An earlier value of the same thing was given up.
    if (earlier.subject === finding?.subject) continue;
    const user = users.find(({ inputs }) => feeds(earlier, inputs, task));
    if (!user) continue;
    distances.set(earlier, user.distance + 1);
    users.push({ inputs: inputsOf(earlier), distance: user.distance + 1 });
  }
  return { findings, distances, statement, finding, sum: sumIn(statement, task) };
}
