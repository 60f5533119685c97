import type { Finding } from '../finding';
import { labelForName } from './named';
import { nameAfter, nameBefore } from './names';
import type { Phrasing } from '../questions';
import { wording, type Statement } from '../statements';

/** A number, or a list of them. */
const NUMBERS =
  /(?<=[ :为是])-?\d+(?:[./]\d+|,\d{3})*(?:(?:, |,? and |、)-?\d+(?:[./]\d+)?){0,15}/g;
/** The end of a clause, after at most a unit. */
const CLAUSE_END =
  /^%?°?(?: (?!times|more|less|and|or|plus|minus|divided|squared|cubed)[a-z]+){0,2}(?:[.,。，](?!\d| \d|\.| \.)|$| \([a-z]| because| since)/;
const SUGGESTS =
  '(?:is |are )?(?:most |also |all |strongly )?(?:suggests?|indicates?|implies|means|points? to|suggestive of|indicative of|consistent with)(?: that)?';
/** "This suggests…" after the evidence, or "…, which suggests…" in the same sentence. */
const INFERENCE = new RegExp(
  `^(?:This|These \\w+|These|(.{15,250}?), which) ${SUGGESTS} (.{4,160}?)(?:, which .*)?\\.$`,
);
const NARRATION =
  /^(?:(?:First|Second|Third|Next|Then|Finally|Also|Additionally|However|So),? )?(?:we (?:also )?(?:know|see|note) that |the \w+ thing (?:that|to) [\w ]{4,20}? is (?:the fact that |that )?)?/i;
const GUESS = /\b(?:could|may|might|possibl[ey]|some (?:sort|kind))\b/;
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
    // "The units digit is 1" could be about any number.
    const isLoose = name !== null && answer.length === 1 && name.text.split(' ').length === 3;
    if (!name || name.bare || isLoose || name.plural !== /, | and /.test(answer)) return [];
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
  const [, ownEvidence, inferred] = INFERENCE.exec(text) ?? [];
  const source = ownEvidence ? statement : before;
  if (!inferred || !source || source.isHeading) return [];
  // With formulas or numbers in it, "this means" leads to working, which other rules read.
  if (statement.formulas.length + source.formulas.length > 0 || /\d/.test(inferred)) return [];
  const evidence = (ownEvidence ?? source.prose).replace(NARRATION, '').replace(/\.$/, '');
  if (
    GUESS.test(inferred) ||
    [inferred, evidence].some((part) => /^(?:we|I|it|they|this|these|let)\b/i.test(part))
  )
    return [];
  const question = `What follows from this: "${evidence}"?`;
  const fact = `From "${evidence}": ${inferred}.`;
  return [{ ...base, question, answer: inferred, subject: evidence, fact, worth: 2 }];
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
