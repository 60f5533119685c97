import type { Trace } from '../trace/trace';
import { type Asked, readAsked } from './asked';
import { boxedAnswers } from './boxed';
import { isShortText } from './compare-text';
import { answerAt } from './explicit';
import { isConcrete, mathsAt } from './phrase';
import { readAnswer } from './reading';
import { statedAnswer } from './stated-answer';
import { isMathematical } from './value';

const MAX_SHORT_REPLY = 200;
/** A statement further from the end than this was not the last word. */
const ENDING_LENGTH = 2_000;
const CODE_BLOCK = /```[^]*?(?:```|$)/g;
const ENDS_ON_NAME = / (?:is|was) (\p{Lu}\p{L}+(?: \p{Lu}\p{L}+){0,2})$/u;
const TAGGED = /<answer>((?:[^<]|<(?!\/?answer>)){1,500})<\/answer>/;
const NUMBER = /(?<![\w.^/])-?\$?\d+(?:[.,/:]\d+)*%?/g;

/** The one number that a sentence adds to the question's: 7 in "She has 7 pens." */
function onlyNewNumber(sentence: string, asked: Asked): string | null {
  const numbers = [...sentence.matchAll(NUMBER)];
  const given = new Set<string>(asked.question.match(NUMBER));
  const candidates =
    numbers.length > 1 ? numbers.filter(([number]) => !given.has(number)) : numbers;
  const [only] = candidates;
  if (!only || candidates.length > 1 || /\bnot\b|n't|cannot|不/.test(sentence)) return null;
  const found = mathsAt(sentence, only.index)?.answer;
  return found && isConcrete(found) ? found : null;
}

function shortReplyAnswer(reply: string, asked: Asked): string | null {
  const bare = reply.replace(/\*\*/g, '').replace(/[.。!]$/, '');
  const { value, choice } = readAnswer(bare);
  if (choice && (asked.isMultipleChoice || !choice.text)) return choice.letters;
  if (isMathematical(value)) return (bare.includes('=') && mathsAt(bare, 0)?.answer) || bare;
  if (isShortText(bare)) return bare;
  const result = bare.lastIndexOf('=');
  const calculated = result < 0 ? null : mathsAt(bare, result + 1)?.answer;
  if (calculated || /[.!?] |\n/.test(bare)) return calculated ?? null;
  const name = ENDS_ON_NAME.exec(bare)?.[1];
  return name && !asked.question.includes(name) ? name : onlyNewNumber(bare, asked);
}

/** A reply that explains itself gives its result in its last line or its first, often in bold. */
function emphasisedAnswer(reply: string, asked: Asked): string | null {
  const lines = reply.split('\n');
  for (const line of [lines.at(-1)!, lines[0]!]) {
    const [, bold, , another] = line.split('**');
    const isHeading = /^[\W\d]*\*\*/.test(line) && line !== `**${bold}**`;
    const found =
      bold && !another && !isHeading ? answerAt(bold, bold.indexOf(':') + 1, asked) : null;
    if (found && (isConcrete(found.answer) || asked.isMultipleChoice)) return found.answer;
  }
  const last = lines.at(-1)!;
  return asked.isAmount && last.length <= MAX_SHORT_REPLY ? shortReplyAnswer(last, asked) : null;
}

function mentions(reply: string, answer: string): boolean {
  const words = (text: string) =>
    ` ${text
      .toLowerCase()
      .match(/\p{L}+|\d+/gu)
      ?.join(' ')} `;
  return words(reply.slice(-ENDING_LENGTH)).includes(words(answer));
}

function replyAnswer(reply: string, asked: Asked): string | null {
  const boxed = boxedAnswers(reply).at(-1)?.answer;
  if (boxed) return boxed;
  const tagged = TAGGED.exec(reply)?.[1]?.trim();
  if (tagged) return tagged;
  const prose = reply.replace(CODE_BLOCK, '').trim();
  const stated = statedAnswer(prose, asked) ?? /^#### ?(-?[\d,.]+)$/m.exec(prose)?.[1];
  if (stated || prose !== reply) return stated ?? null;
  const yesOrNo = /^\**(yes|no)\**[,.!]/i.exec(reply)?.[1];
  const isShort = reply.length <= MAX_SHORT_REPLY || /^\d+$/.test(reply);
  return (
    yesOrNo ?? (isShort ? shortReplyAnswer(reply, asked) : null) ?? emphasisedAnswer(reply, asked)
  );
}

/**
 * The answer that a trace ends on; null where there is none, as with code or an essay. A truncated
 * trace has none either: what it was considering when it was cut off is not what it answered.
 */
export function finalAnswer({
  question,
  reasoning,
  reply,
  status,
}: Pick<Trace, 'question' | 'reasoning' | 'reply' | 'status'>): string | null {
  if (status === 'truncated') return null;
  const asked = readAsked(question);
  const text = reply.trim();
  const replied = text ? replyAnswer(text, asked) : null;
  if (replied !== null || text.includes('```')) return replied;
  // The thinking's last word stands if the reply repeats it, is missing or was itself cut off.
  const thought = statedAnswer(reasoning.slice(-ENDING_LENGTH), asked);
  const isFinished = /[.!?。！？][*"”)]*$/.test(text.slice(-5));
  return thought !== null && (!isFinished || mentions(text, thought)) ? thought : null;
}
