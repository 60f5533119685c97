import type { Evidence } from './evidence';
import { answerParts, type Finding } from './finding';
import { isConstant } from './formula';
import { formulaFindings } from './rules/formulas';
import { proseFindings } from './rules/prose';
import { phrasingFor, type Phrasing } from './questions';
import { conditionOf } from './set-up';
import { statementsOf, wording, type Statement } from './statements';
import type { Task } from './task';
import { gives, mentions, presents, tokenize, type Tokens } from './tokens';

/** A telling of the solution, and the results in it that the solution stands on. */
export interface SolutionPath {
  statements: Statement[];
  findings: Finding[];
  /** Whether the text goes on to take up the result; if not, it was a dead end. */
  isUsed: (finding: Finding, leadsToAnswer: boolean) => boolean;
  phrasing: Phrasing;
  /** Whether a statement belongs to the working, and is no guess, check or slip. */
  counts: (statement: Statement) => boolean;
}

/** More text than this adds time and no better stages. */
const MAX_TEXT = 8000;

/** A shorter reply only gives the answer. */
const MIN_RETELLING = 400;

const ASIDE =
  /\b(?:verif\w+|check\w*|confirm\w*|test\w*ing|test|try|trying|guess\w*|maybe|perhaps|might|probably|example|instance|alternative\w*|approximat\w+|suppose|not sure|wait|contradict\w*)\b|\?$|验证|检验|验算|试试|也许|可能|例如|假设|？$/i;
const RETRACTION =
  /\b(?:wait,? no|no,? wait|mistake|(?:that|this)(?:'s| is| was) (?:wrong|not right|incorrect|not correct|impossible)|can't be|doesn't (?:work|help|seem)|miscalculated|scratch that|dead end)\b|不对|错了/i;
const RETRACTION_REACH = 4;
const SECOND_LOOK =
  /\b(?:verif|check|confirm|alternative|another (?:way|method|approach)|method 2)|验证|检验|验算/i;

/** What follows the answer, from the first word of a check or another method, adds nothing. */
function untilChecked(statements: Statement[], { finals }: Task): Statement[] {
  const givesAnswer = (statement: Statement) => {
    const tokens = tokenize(wording(statement));
    return finals.some((final) => presents(tokens, final));
  };
  const end = statements.findIndex(
    ({ prose }, index) =>
      SECOND_LOOK.test(prose) && statements.slice(Math.max(0, index - 2), index).some(givesAnswer),
  );
  return end < 0 ? statements : statements.slice(0, end);
}

function read(text: string, task: Task): SolutionPath {
  const statements = untilChecked(statementsOf(text), task);
  const phrasing = phrasingFor(text);
  const retracts = statements.map(({ prose }) => RETRACTION.test(prose));
  const counts = ({ prose, heading, index }: Statement) =>
    !ASIDE.test(prose) &&
    !ASIDE.test(heading?.prose ?? '') &&
    !retracts.slice(index, index + 1 + RETRACTION_REACH).includes(true);
  const found = [
    ...formulaFindings(statements, phrasing, counts),
    ...proseFindings(statements, phrasing).filter(({ statement }) => counts(statement)),
  ].sort((a, b) => a.statement.index - b.statement.index);
  // A question with two answers was corrected, or depends on a case that its words do not carry.
  const key = (finding: Finding) =>
    `${finding.question}${conditionOf(finding.statement, statements)}`;
  const keys = found.map(key);
  const settled = found.filter(({ answer }, index) =>
    found.every(
      (other, at) =>
        keys[at] !== keys[index] ||
        other.answer === answer ||
        tokenize(other.answer) === tokenize(answer),
    ),
  );
  const texts: Tokens[] = [];
  const isUsed = ({ label, answer, statement }: Finding) => {
    const values = answerParts(answer);
    return (
      label === 'Inference' ||
      answer.includes(' = ') ||
      /, .* and /.test(answer) ||
      statements.some((later, index) => {
        if (index < statement.index) return false;
        if (later !== statement)
          return values.some((value) =>
            mentions((texts[index] ??= tokenize(wording(later))), value),
          );
        const text = wording(later);
        return (
          mentions(tokenize(text.slice(text.indexOf(`${answer}$`) + answer.length)), values[0]!) &&
          text.includes(`${answer}$`)
        );
      })
    );
  };
  return { statements, findings: settled, isUsed, phrasing, counts };
}

/** The reply retells the path that worked, so only a number or a case can be beside it. */
export function pathOfReply(reply: string, task: Task): SolutionPath {
  const path = read(reply.length > MAX_TEXT ? '' : reply, task);
  const isOnPath = ({ answer, statement }: Finding) =>
    (!isConstant(answer) || answer.includes(', ')) &&
    conditionOf(statement, path.statements) === null;
  return {
    ...path,
    isUsed: (finding, leads) => leads || isOnPath(finding) || path.isUsed(finding, leads),
  };
}

/** The steps that lead up to the answer. */
export function pathOfThinking(evidence: Evidence, reply: string, task: Task): SolutionPath {
  let room = MAX_TEXT;
  const steps = evidence.steps
    .toReversed()
    .filter(({ number, text }) => number <= evidence.lastNeeded && (room -= text.length) >= 0)
    .reverse();
  const path = read(steps.map(({ text }) => text).join('\n\n'), task);
  const retold = reply.length < MIN_RETELLING ? null : tokenize(reply);
  const isUsed = (finding: Finding, leads: boolean) => {
    const { start, worth, answer, statement } = finding;
    if (retold === null) return leads || (!evidence.changesItsMind && path.isUsed(finding, leads));
    // Where the reply retells the solution, what it leaves out was a detour.
    const isRetold = answerParts(answer).every((part) => gives(retold, part));
    if (leads) return isRetold || worth >= 3;
    const isTrial =
      (!start && worth < 2.5) || answer === '0' || conditionOf(statement, path.statements) !== null;
    return isRetold && !isTrial && (answer.length > 1 || path.isUsed(finding, leads));
  };
  return { ...path, isUsed };
}
