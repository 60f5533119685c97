import type { Finding } from './finding';
import { labelForName } from './formula-findings';
import { nameAfter, nameBefore } from './names';
import type { Phrasing } from './questions';
import { wording, type Statement } from './statements';

/** A number, or a list of them. */
const NUMBERS =
  /(?<=[ :为是])-?\d+(?:[./]\d+|,\d{3})*(?:(?:, |,? and |、)-?\d+(?:[./]\d+)?){0,15}/g;
/** The end of a clause, after at most a unit. */
const CLAUSE_END =
  /^%?°?(?: (?!times|more|less|and|or|plus|minus|divided|squared|cubed)[a-z]+){0,2}(?:[.,。，](?!\d| \d|\.| \.)|$| \([a-z]| because| since)/;
const INFERENCE =
  /^(?:This|These \w+|These) (?:is |are )?(?:most |also |all |strongly )?(?:suggests?|indicates?|implies|means|points? to|suggestive of|indicative of|consistent with)(?: that)? (.{4,160}?)(?:, which .*)?\.$/;
const JUDGEMENT =
  /\b[Tt]he (most (?:likely|probable|appropriate|common) (?!answer|option|choice)[a-z ]{4,50}?) (?:is|would be) (?:that )?([^,.:]{3,100})[,.]/;

function numberFindings(statement: Statement, phrasing: Phrasing): Finding[] {
  const { prose } = statement;
  if (!/\d/.test(prose)) return [];
  return Array.from(prose.matchAll(NUMBERS)).flatMap(({ 0: answer, index }): Finding[] => {
    const end = index + answer.length;
    const name =
      (CLAUSE_END.test(prose.slice(end)) ? nameBefore(statement, index) : null) ??
      nameAfter(statement, index, end);
    if (!name || name.bare || name.plural !== /, | and /.test(answer)) return [];
    return [
      {
        statement,
        label: labelForName(name.text),
        question: phrasing.named(name.text, name.plural),
        answer,
        subject: name.text,
        fact: phrasing.fact(name.text, answer),
        premises: [],
        working: null,
        worth: 3,
      },
    ];
  });
}

function inferenceFindings(statement: Statement, before: Statement | undefined): Finding[] {
  const base = { statement, label: 'Inference' as const, premises: [], working: null };
  const text = wording(statement);
  const [, what, judged] = JUDGEMENT.exec(text) ?? [];
  if (what && judged) {
    return [
      {
        ...base,
        question: `What is the ${what}?`,
        answer: judged,
        subject: what,
        fact: `The ${what} is ${judged}.`,
        worth: 4,
      },
    ];
  }
  const inferred = INFERENCE.exec(text)?.[1];
  if (
    !inferred ||
    !before ||
    before.isHeading ||
    statement.formulas.length + before.formulas.length > 0
  )
    return [];
  if (
    /\d/.test(inferred) ||
    /^(?:we|I|it|they)\b/.test(inferred) ||
    /^(?:This|These|It|Let)\b/.test(before.prose)
  )
    return [];
  const question = `What does this suggest: "${before.prose}"`;
  return [
    {
      ...base,
      question,
      answer: inferred,
      subject: question,
      fact: `The findings suggest: ${inferred}.`,
      worth: 2,
    },
  ];
}

/** The results that the statements give in words, in order. */
export function proseFindings(statements: Statement[], phrasing: Phrasing): Finding[] {
  return statements.flatMap((statement, index) =>
    statement.isHeading
      ? []
      : [
          ...numberFindings(statement, phrasing),
          ...inferenceFindings(statement, statements[index - 1]),
        ],
  );
}
