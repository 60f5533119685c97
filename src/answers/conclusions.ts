import { type Asked, squash, stemsOf } from './asked';
import { endsClause, type Found, isConcrete, mathsAt } from './phrase';
import { isHypothetical, leadBefore } from './sentences';

/** Captures the rest of the sentence without consuming it, since it may hold another "so". */
const THEREFORE =
  /(?:So\b|Therefore|Thus|Hence|, so\b|所以|因此|故|综上所述)[,，]? ?(?=((?:[^.\n。]|\.\d){1,160}))/g;
/** The start of a clause such as "车长只能是 220 米", which concludes without a "so". */
const ONLY_POSSIBLE = /(?<=^|[，。；\n])(?=([^，。；\n]{1,30}只能[是为][^，。；\n]{1,80}))/g;
const DEFINITION =
  /\b[Ll]et (?:\$|\\\( ?)?([a-zA-Z])(?:\$| ?\\\))? (?:be|denote|represent) (the [^.,\n]{1,120})[.,\n]|\b[Ll]et(?:'s| me) (?:denote|call) (the [^.,\n]{1,120}?) (?:as|by) (?:\$|\\\( ?)?([a-zA-Z])(?:\$| ?\\\))?[.,\n]/g;
const VERB = / (?:is|are|equals|(?:would|should|must|will) be)\b|=|(?:只能)?[为是]/g;
const DESCRIPTION = /^the (?:value|length|measure|sum|product)(?: of)? /;
const COUNT = /(?<=^|[a-z,] )\**\$?(\d[\d,]*(?:\.\d+)?)\**(?: [a-z-]+){0,2} $/;

/** A subject must repeat this share of the question's words, or this many of them. */
const MIN_ECHO_SHARE = 0.5;
const ENOUGH_ECHOES = 3;

/** The value after a verb. When the verb is inside `$…$`, reading starts at the delimiter. */
function valueAfter(text: string, start: number, subject: string, verb: string): Found | null {
  const isInDollars = subject.split('$').length % 2 === 0;
  const parenthesis = subject.lastIndexOf('\\(');
  let offset = subject.length + verb.length;
  if (isInDollars) offset = subject.lastIndexOf('$');
  else if (parenthesis > subject.lastIndexOf('\\)')) offset = parenthesis;
  const found = mathsAt(text, start + offset);
  if (!found || found.answer.includes('=')) return null;
  return endsClause(text, found.end) && isConcrete(found.answer) ? found : null;
}

/** "So CE = 104." */
function symbolConclusion(text: string, start: number, clause: string, asked: Asked): Found | null {
  VERB.lastIndex = 0;
  const verb = VERB.exec(clause);
  if (!verb) return null;
  const subject = clause.slice(0, verb.index);
  const isAsked = squash(subject.replace(DESCRIPTION, '')) === asked.symbol;
  return isAsked ? valueAfter(text, start, subject, verb[0]) : null;
}

/** Whether the words say what the question says, and nothing else. */
function echoesQuestion(subject: string, { words }: Asked): boolean {
  const stems = new Set(stemsOf(subject));
  const needed = Math.min(words.size * MIN_ECHO_SHARE, ENOUGH_ECHOES);
  return stems.size >= needed && [...stems].every((stem) => words.has(stem));
}

/** "So the area of the square is 16." and "So he has 27 apples." */
function nounConclusion(text: string, start: number, clause: string, asked: Asked): Found | null {
  const noun = clause.indexOf(asked.noun!);
  if (noun < 0) return null;
  const count = asked.isAmount ? COUNT.exec(clause.slice(0, noun))?.[1] : undefined;
  if (count) {
    const isAsked = echoesQuestion(clause.replace(count, ''), asked);
    return isAsked ? { answer: count, end: start + noun } : null;
  }
  VERB.lastIndex = noun;
  for (let verb = VERB.exec(clause); verb; verb = VERB.exec(clause)) {
    const subject = clause.slice(0, verb.index);
    if (!echoesQuestion(subject, asked)) continue;
    const found = valueAfter(text, start, subject, verb[0]);
    // A list of the things is not their number.
    if (found) return asked.isAmount && /, | and /.test(found.answer) ? null : found;
  }
  return null;
}

/** The variable in "Let a be the number of adults", if that is what the question asks for. */
export function definedSymbol(text: string, asked: Asked): string | undefined {
  if (asked.symbol || !asked.noun || !text.includes(asked.noun)) return undefined;
  for (const [, before, described, called, after] of text.matchAll(DEFINITION)) {
    const meaning = described ?? called!;
    if (meaning.includes(asked.noun) && echoesQuestion(meaning, asked)) return before ?? after;
  }
  return undefined;
}

/** Conclusions that give a value to the very thing that the question asks for. */
export function concludedAnswers(text: string, asked: Asked): Found[] {
  const found: Found[] = [];
  if (!asked.symbol && !(asked.noun && text.includes(asked.noun))) return found;
  const read = asked.symbol ? symbolConclusion : nounConclusion;
  const readClause = (start: number, clause: string) => {
    const answer = read(text, start, clause, asked);
    if (answer && !isHypothetical(leadBefore(text, answer.end))) found.push(answer);
  };
  THEREFORE.lastIndex = 0;
  for (let cue = THEREFORE.exec(text); cue; cue = THEREFORE.exec(text)) {
    readClause(THEREFORE.lastIndex, cue[1]!);
  }
  if (text.includes('只能')) {
    for (const { index, 1: clause } of text.matchAll(ONLY_POSSIBLE)) readClause(index, clause!);
  }
  return found;
}
