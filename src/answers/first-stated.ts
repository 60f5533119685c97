import { type Asked, readAsked, squash, stemsOf } from './asked';
import { optionsOf } from './choices';
import { grade } from './equality';
import { endsClause, mathsAt } from './phrase';
import { readAnswer } from './reading';
import { isHypothetical, leadBefore, withPlainSpaces } from './sentences';

/** Where a sentence starts to give a result. */
const RESULT_CUE = /=|≈|\b(?:is|are|be|equals|gives|get|has|have)(?= )|[为是得]/g;
const OPEN_DELIMITER = /\$[^$]*$|\\[[(](?![^]*\\[\])])/;
const NEAR_CLAUSE_END = /[^\n=]{0,40}?(?:[.。，\n]|, [a-z]|$)/y;
/** Saves parsing the many formulas in which a whole number is only a term. */
const STANDS_ALONE = /(?<![\^/_+(] ?\d{1,20})(?! ?[-+/^(=]| ?\*(?!\*)|[a-z]\b|\.\d)/y;
const CONCLUDES = /^\W*(?:so|therefore|thus|hence|then|that|which|total|所以|因此|故|即)/i;
const MAX_CUES = 3;
const MAX_SMALL_NUMBER = 12;

interface Search {
  /** Text that any spelling of the answer is likely to contain. */
  mark: string;
  /** Whether a sentence with this lead, which holds the mark at `at`, gives the answer. */
  gives(text: string, at: number, lead: string): boolean;
}

function namesWhatIsAsked(lead: string, { symbol, noun }: Asked): boolean {
  if (symbol) {
    const [subject = ''] = lead.split(/=| is | equals |[为是]/, 1);
    const clause = subject.split(/\b(?:so|then|thus|hence|therefore|and|of|that)\b|, |[:，]/i);
    if (squash(clause.at(-1)!) === symbol || squash(subject) === symbol) return true;
  }
  if (!CONCLUDES.test(lead)) return false;
  const [stem] = stemsOf(noun ?? '');
  return /\btotal\b/i.test(lead) || (stem !== undefined && lead.includes(stem));
}

/** The result that the sentence ends on, if the mark at `at` is part of it. */
function resultAround(text: string, at: number, lead: string): string | null {
  const cues = [...lead.matchAll(RESULT_CUE)].slice(-MAX_CUES).reverse();
  if (cues.length === 0) return null;
  const starts = [lead.search(OPEN_DELIMITER), ...cues.map((cue) => cue.index + cue[0].length)];
  for (const start of starts) {
    const found = start < 0 ? null : mathsAt(text, at - lead.length + start);
    if (found && found.end > at && endsClause(text, found.end)) return found.answer;
  }
  return null;
}

function stepGives(text: string, search: Search): boolean {
  const { mark } = search;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + mark.length)) {
    const end = at + mark.length;
    if (isDigit(text[at - 1]) || isDigit(text[end])) continue;
    NEAR_CLAUSE_END.lastIndex = end;
    if (!NEAR_CLAUSE_END.test(text)) continue;
    const lead = leadBefore(text, at);
    if (search.gives(text, at, lead) && !isHypothetical(lead)) return true;
  }
  return false;
}

function isDigit(character = ''): boolean {
  return character >= '0' && character <= '9';
}

/** The searches to try in turn, the strictest first. */
function searchesFor(given: string, asked: Asked): Search[] {
  const option = optionsOf(asked.question).get(given);
  const answer = option ?? given;
  // An option is offered by the question, not given in it.
  const question = option ? asked.question.replace(option, '') : asked.question;
  const numbers = answer.match(/\d+/g);
  if (!numbers) {
    const { value } = readAnswer(answer);
    if (value.kind !== 'text' || value.text.length < 2 || question.includes(value.text)) return [];
    const gives: Search['gives'] = (text, at, lead) =>
      /(?:\bis|'s|\bbe) (?:the |in )?\**$|[是为]$/.test(lead) &&
      endsClause(text, at + value.text.length);
    return [{ mark: value.text, gives }];
  }
  const mark = numbers.reduce((longest, next) => (next.length > longest.length ? next : longest));
  const endsOnAnswer: Search['gives'] = (text, at, lead) => {
    STANDS_ALONE.lastIndex = at + mark.length;
    if (mark === answer && !STANDS_ALONE.test(text)) return false;
    return grade(resultAround(text, at, lead), answer) === 'right';
  };
  const namesAnswer: Search['gives'] = (text, at, lead) =>
    namesWhatIsAsked(lead, asked) && endsOnAnswer(text, at, lead);
  // Small numbers and those of the question turn up everywhere, so they prove little alone.
  const isPlain = numbers.length === 1 && !/sqrt|√|pi|π/.test(answer);
  const isGiven = isPlain ? question.match(/\d+/g)?.includes(mark) : question.includes(answer);
  const isSmall = isPlain && Number(mark) <= MAX_SMALL_NUMBER;
  const strict = { mark, gives: namesAnswer };
  const lenient = { mark, gives: endsOnAnswer };
  if (isGiven) return [strict];
  return isSmall ? [strict, lenient] : [lenient];
}

/**
 * The first step, from 1, that gives `answer` as its result. Unlike the tracker it looks back with
 * the answer in hand, so it also finds a calculation that ends on it without announcing it.
 */
export function firstStatedStep(
  question: string,
  steps: readonly { text: string; stated: string | null }[],
  answer: string,
): number | null {
  const announced = steps.findIndex(({ stated }) => grade(stated, answer, question) === 'right');
  const [search, fallback] = searchesFor(answer, readAsked(question));
  const earlier = announced < 0 ? steps : steps.slice(0, announced);
  const firstFoundBy = (by?: Search) =>
    by ? earlier.findIndex(({ text }) => stepGives(withPlainSpaces(text), by)) + 1 : 0;
  return firstFoundBy(search) || announced + 1 || firstFoundBy(fallback) || null;
}
