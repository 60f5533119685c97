import type { Finding } from './finding';
import { labelForName } from './formula-findings';
import { nameBefore } from './names';
import type { Phrasing } from './questions';
import { wording, type Statement } from './statements';

/** A number that ends its clause, with at most a unit after it. */
const NUMBER =
  /(?<=(?:is|equals|be|[:为是]) ?)-?\d+(?:[.,/]\d+)*(?=%?°?(?: (?!times|more|less|and|or|plus|minus)[a-z]+){0,2}(?:[.,。，](?!\d| \d)|$))/g;
const THERE_ARE =
  /\b[Tt]here are (?:a total of |exactly |only )?(\d+(?:,\d{3})*) ((?!such|of )[a-z][\w -]{3,80}?)(?: in total)?(?:[.:]$|, (?:so|and|which))/;
const INFERENCE =
  /^(?:This|These \w+|These) (?:is |are )?(?:most |also |all |strongly )?(?:suggests?|indicates?|implies|means|points? to|suggestive of|indicative of|consistent with)(?: that)? (.{4,160}?)(?:, which .*)?\.$/;
const JUDGEMENT =
  /\b[Tt]he (most (?:likely|probable|appropriate|common) (?!answer|option|choice)[a-z ]{4,50}?) (?:is|would be) (?:that )?([^,.:]{3,100})[,.]/;

function numberFindings(statement: Statement, phrasing: Phrasing): Finding[] {
  const base = { statement, premises: [], working: null, worth: 3 };
  const findings = Array.from(statement.prose.matchAll(NUMBER)).flatMap((number): Finding[] => {
    const name = nameBefore(statement, number.index);
    if (!name || name.bare || name.plural) return [];
    const question = phrasing.named(name.text, false);
    return [
      { ...base, label: labelForName(name.text), question, answer: number[0], subject: name.text },
    ];
  });
  const [, count, things] = THERE_ARE.exec(statement.prose) ?? [];
  if (
    count &&
    things &&
    things.split(' ').length > 2 &&
    !/\b(?:this|these|them|it|each)\b/.test(things)
  ) {
    const question = phrasing.named(`the number of ${things}`, false);
    findings.push({ ...base, label: 'Counting', question, answer: count, subject: things });
  }
  return findings;
}

function inferenceFindings(statement: Statement, before: Statement | undefined): Finding[] {
  const base = { statement, label: 'Inference' as const, premises: [], working: null };
  const text = wording(statement);
  const [, what, judged] = JUDGEMENT.exec(text) ?? [];
  if (what && judged) {
    return [{ ...base, question: `What is the ${what}?`, answer: judged, subject: what, worth: 4 }];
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
  return [{ ...base, question, answer: inferred, subject: question, worth: 2 }];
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
