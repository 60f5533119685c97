import type { Evidence } from './evidence';
import type { Finding } from './finding';
import { formulaFindings } from './formula-findings';
import { proseFindings } from './prose-findings';
import { phrasingFor, type Phrasing } from './questions';
import { conditionOf } from './set-up';
import { statementsOf, wording, type Statement } from './statements';
import { mentions, tokenize } from './tokens';

/** A telling of the solution, and the results in it that the solution stands on. */
export interface SolutionPath {
  statements: Statement[];
  findings: Finding[];
  phrasing: Phrasing;
}

/** More text than this adds time and no better stages. */
const MAX_TEXT = 12_000;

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
  const findings = found.filter(({ answer }, index) =>
    found.every(
      (other, at) =>
        keys[at] !== keys[index] ||
        other.answer === answer ||
        tokenize(other.answer) === tokenize(answer),
    ),
  );
  return { statements, findings, phrasing };
}

/** The reply retells the path that worked, without the detours. */
export const pathOfReply = (reply: string): SolutionPath =>
  read(reply.length > MAX_TEXT ? '' : reply);

/** The thinking has detours, so a value counts only if a later statement takes it up. */
export function pathOfThinking(evidence: Evidence): SolutionPath {
  let room = MAX_TEXT;
  const steps = evidence.steps.filter(
    ({ number, step }) => number <= evidence.lastNeeded && (room -= step.text.length) >= 0,
  );
  const path = read(steps.map(({ step }) => step.text).join('\n\n'));
  if (path.findings.length === 0) return path;
  const texts = path.statements.map((statement) => tokenize(wording(statement)));
  const isUsed = ({ label, answer, statement }: Finding, index: number) => {
    const value = tokenize(answer);
    return (
      label === 'Inference' ||
      index === path.findings.length - 1 ||
      texts.slice(statement.index + 1).some((text) => mentions(text, value))
    );
  };
  return { ...path, findings: path.findings.filter(isUsed) };
}
