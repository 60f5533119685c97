import { type Asked, squash } from './asked';
import { boxedAnswers } from './boxed';
import { readChoice } from './choices';
import { type Found, isConcrete, mathsAt } from './phrase';
import { isHypothetical, isRetracted, leadBefore } from './sentences';

const MENTIONS_ANSWER = /nswer|NSWER|答案/;
const ANSWER_CUE =
  /nswer(?: choices?| here| to (?:the|this) \w+)?(?:\*{0,2} ?:|\*\*(?=\n)| (?:(?:really|indeed|still|just|actually) )?(?:is|remains|(?:should|must|would|will|has to|seems to|appears to) (?:(?:still|indeed|just) )?be)\b(?: (?:most likely|likely|probably|clearly|indeed|definitely))?)|ANSWER ?:|答案(?:应该|应当|应|就|确实|仍然)?(?:[是为选]|\*{0,2}[:：])/g;
/** Only before a value: "that makes the answer 60", but not "that makes the answer larger". */
const MAKES_ANSWER =
  / the answer(?<=(?:[Tt]hat|[Tt]his|[Ww]hich) (?:would make|makes) the answer)(?= [-\d$\\])/g;
const CHOICE_CUE =
  /(?:correct|right|best) (?:option|choice)s? (?:is|are)\b|(?:I'll|I will|I'd) (?:go with|choose|pick|select)|(?:matches|corresponds to|(?:which|[Tt]hat|[Tt]his) is|[Tt]hat's)(?= (?:option|choice))|(?:故|所以|因此|应该?)选择?|正确选项[是为]|对应(?=选项)/g;
const CHOICE_APPROVED =
  /(?:[Oo]ption|[Cc]hoice) \(?([A-J])\)? is (?:the )?(?:correct|right|best)\b|选项 ?([A-J]) ?(?:正确|相符)/g;
const CHOICE =
  /^[\s:：*$]*(?:(?:[Oo]ption|[Cc]hoice)s? |选项 ?)?\**(\(?[A-J]\)?(?:(?:, ?|,? and |、)?\(?[A-J]\)?)*)(?![\w'’]| ?[-+=^/(] ?[\dA-Z(]|(?<=[AI]) (?!because|since|as\b|and\b)[a-z])/;
const WORDS =
  /^[\s:：]*(\*\*|["“]|\\text\{)?(\p{L}[\p{L}'’ -]{0,50}?)(?:\*\*|["”}]|[.,!。，<\n]|$| (?:because|since)\b)/u;
/** "The answer is correct" says something about the answer, not what it is. */
const COMMENT =
  /^(?:an?|in|to|as|that|not|the same|correct|right|wrong|incorrect|unique|different|indeed|it|this|there|here|so|but|wait|let|we|i|option|one of|either|positive|negative|given|expressed|based)\b|^[不正错对唯一什多]/i;
const NUMBERED_LIST = /^[:：* ]*\n\s*1[.)] \S/;
/** The answer may come first: "so 150 km is the answer". */
const ANSWER_LAST =
  / (?:is|must be|should be) (?:the|our|my) (?:final |correct |right )?answer\b(?! to| for|\?)/g;
const CLAUSE_START = /^.*(?:, |\b(?:[Ss]o|[Tt]herefore|[Tt]hus|[Hh]ence|think|that) )/;
const OTHER_ANSWER =
  /\b(?:previous|earlier|initial|original|first|wrong|incorrect|their|his|her|whose|possible|no|each)(?: \w+)? a$/i;

function choiceAt(text: string, from: number): Found | null {
  const found = CHOICE.exec(text.slice(from, from + 80));
  const letters =
    found && readChoice(found[1]!.replaceAll('、', ',').replace(/^([^(]*)\)$/, '$1'))?.letters;
  const isUndecided = found && /^ or\b/.test(text.slice(from + found[0].length));
  return letters && !isUndecided ? { answer: letters, end: from + found[0].length } : null;
}

/** Words count when they are yes or no, a number, a name, emphasised or offered by the question. */
function wordsAt(text: string, from: number, asked: Asked): Found | null {
  const [all, emphasis, words] = WORDS.exec(text.slice(from, from + 80)) ?? [];
  if (!all || !words) return null;
  const found = { answer: words.trim(), end: from + all.length };
  if (/^(?:yes|no|true|false|是|否)$/i.test(words) || isConcrete(words)) return found;
  if (asked.isAmount || COMMENT.test(words) || words.split(' ').length > 5) return null;
  const isName = /^(?:the )?[^a-z]/.test(words) && !all.includes('\n');
  const isOffered = asked.question.includes(words.replace(/^the /, ''));
  return emphasis || isName || isOffered ? found : null;
}

export function answerAt(text: string, from: number, asked: Asked): Found | null {
  if (NUMBERED_LIST.test(text.slice(from, from + 20))) return null;
  const choice = choiceAt(text, from);
  if (choice && (asked.isMultipleChoice || choice.answer.length === 1)) return choice;
  const maths = mathsAt(text, from);
  // A formula that the sentence goes on from is a step on the way: "the answer is m + n, where…".
  if (maths && !isConcrete(maths.answer)) {
    return /^\**(?:[.\n]|$)/.test(text.slice(maths.end, maths.end + 3)) &&
      squash(maths.answer) !== asked.symbol
      ? maths
      : null;
  }
  return maths ?? wordsAt(text, from, asked);
}

function answerBefore(text: string, end: number, asked: Asked): Found | null {
  const subject = leadBefore(text, end).replace(CLAUSE_START, '');
  const found = answerAt(`${subject}.`, 0, asked);
  const isWhole = found && found.end >= subject.length;
  return isWhole && !/^(?:Which|What|Maybe)$/.test(subject) ? { answer: found.answer, end } : null;
}

/** The answers that the text announces as such, in no particular order. */
export function explicitAnswers(text: string, asked: Asked): Found[] {
  const found: Found[] = [];
  const keep = (start: number, read: () => Found | null) => {
    const lead = leadBefore(text, start);
    const answer = isHypothetical(lead) || OTHER_ANSWER.test(lead) ? null : read();
    if (answer && !isRetracted(text, answer.end)) found.push(answer);
  };
  if (text.includes('\\boxed')) for (const box of boxedAnswers(text)) keep(box.start, () => box);
  if (MENTIONS_ANSWER.test(text)) {
    for (const { 0: cue, index } of text.matchAll(ANSWER_CUE)) {
      const from = index + cue.length;
      const isBoxed = /^[\s:：*$]*(?:\\[[(]\s*)?\\boxed/.test(text.slice(from, from + 30));
      if (!isBoxed) keep(index, () => answerAt(text, from, asked));
    }
    for (const { 0: cue, index } of text.matchAll(MAKES_ANSWER)) {
      keep(index, () => answerAt(text, index + cue.length, asked));
    }
    for (const { index } of text.matchAll(ANSWER_LAST)) {
      keep(index, () => answerBefore(text, index, asked));
    }
  }
  if (!asked.isMultipleChoice) return found;
  for (const { 0: cue, index } of text.matchAll(CHOICE_CUE)) {
    keep(index, () => choiceAt(text, index + cue.length));
  }
  for (const { 0: all, 1: english, 2: chinese, index } of text.matchAll(CHOICE_APPROVED)) {
    keep(index, () => ({ answer: english ?? chinese!, end: index + all.length }));
  }
  return found;
}
