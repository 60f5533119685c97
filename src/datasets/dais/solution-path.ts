import type { Evidence } from './evidence';
import { answerParts, type Finding } from './finding';
import { isConstant } from './formula';
import { formulaFindings } from './rules/formulas';
import { proseFindings } from './rules/prose';
import { phrasingFor, type Phrasing } from './questions';
import { conditionOf } from './set-up';
import { statementsOf, wording, type Statement } from './statements';
import { gives, mentions, tokenize, type Tokens } from './tokens';

/** A telling of the solution, and the results in it that the solution stands on. */
export interface SolutionPath {
  statements: Statement[];
  findings: Finding[];
  /** Whether the text goes on to take up the result; if not, it was a dead end. */
  isUsed: (finding: Finding) => boolean;
  phrasing: Phrasing;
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

function read(text: string): SolutionPath {
  const statements = statementsOf(text);
  const phrasing = phrasingFor(text);
  const isAside = ({ prose, heading }: Statement) =>
    ASIDE.test(prose) || ASIDE.test(heading?.prose ?? '');
  const isRetracted = ({ index }: Statement) =>
    statements
      .slice(index, index + 1 + RETRACTION_REACH)
      .some(({ prose }) => RETRACTION.test(prose));
  const found = [...formulaFindings(statements, phrasing), ...proseFindings(statements, phrasing)]
    .filter(({ statement }) => !isAside(statement) && !isRetracted(statement))
    .sort((a, b) => a.statement.index - b.statement.index);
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
  return { statements, findings: settled, isUsed, phrasing };
}

/** The reply retells the path that worked, so only a number or a case can be beside it. */
export function pathOfReply(reply: string): SolutionPath {
  const path = read(reply.length > MAX_TEXT ? '' : reply);
  const isOnPath = ({ answer, statement }: Finding) =>
    (!isConstant(answer) || answer.includes(', ')) &&
    conditionOf(statement, path.statements) === null;
  return { ...path, isUsed: (finding) => isOnPath(finding) || path.isUsed(finding) };
}

/** The steps that made progress and lead up to the answer. */
export function pathOfThinking(evidence: Evidence, reply: string): SolutionPath {
  let room = MAX_TEXT;
  const steps = evidence.steps
    .toReversed()
    .filter(({ number, step }) => number <= evidence.lastNeeded && (room -= step.text.length) >= 0)
    .reverse();
  const path = read(steps.map(({ step }) => step.text).join('\n\n'));
  if (reply.length < MIN_RETELLING) return path;
  // Where the reply retells the solution, what it leaves out was a detour.
  const retold = tokenize(reply);
  const isRetold = ({ answer }: Finding) =>
    answerParts(answer).every((part) => gives(retold, part));
  return {
    ...path,
    isUsed: (finding) => isRetold(finding) && (finding.answer.length > 1 || path.isUsed(finding)),
  };
}
