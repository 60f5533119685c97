import { boxedAnswers } from '../../answers/boxed';
import { sameAnswer } from '../../answers/equality';
import { finalAnswer } from '../../answers/final-answer';
import { splitThinking } from '../../trace/thinking';
import { textOf, type Field, type Part } from './field';
import { comparable } from './field-names';
import type { RecordView } from './record-view';

/** These are as often the model's answer, or a label of something else. */
const UNSURE_NAMES = new Set('answer label finalanswer solution 答案'.split(' '));
const WORKED_NAMES = /solution|^(?:answer|reference|答案)$/;
const VERDICT_LABEL = /^(?:true|false|(?:in)?correct|right|wrong|good|bad|-?1|0)(?:\.0)?$/i;
const FINAL_LINE = /(?:^|\s)#### ?([^\n#]{1,100})$/;
const LONGEST_PLAIN_ANSWER = 200;

function mayBeOwnAnswer({ name }: Field): boolean {
  return UNSURE_NAMES.has(comparable(name));
}

/** Thinking and an `answer`, with no other reply, are the two halves of one generation. */
export function ownAnswerOf(view: RecordView): Field | undefined {
  if (view.chosen('response') ?? view.usual('prediction')[0]) return undefined;
  const fields = view
    .usual('gold')
    .filter((field) => mayBeOwnAnswer(field) && textOf(field)?.trim());
  const free = fields.filter(
    (field) => field !== view.chosen('gold') && !/label/i.test(field.name),
  );
  // Of a `solution` and an `answer`, the first is the reply.
  return free.at(-1);
}

/** Whether a field only repeats the reply, or holds an answer of the model's that is marked wrong. */
export function isOwnAnswer(
  view: RecordView,
  trace: Parameters<typeof finalAnswer>[0],
  field: Field,
  answer: string,
): boolean {
  if (field.text?.trim() === trace.reply && trace.reply !== answer.trim()) return true;
  const isWrong = view
    .usual('verdict')
    .some((verdict) => /^(?:false|0)$/i.test(textOf(verdict) ?? ''));
  return isWrong && sameAnswer(finalAnswer(trace), answer);
}

/** The answer in a field; of a worked solution, only its result. */
export function goldIn(field: Field, chosen = false): Part | undefined {
  const single =
    Array.isArray(field.value) && new Set(field.value).size === 1 ? field.get(0) : field;
  const text = textOf(single);
  if (!text?.trim()) return undefined;
  const marked = splitThinking(text);
  if (marked && !chosen) return undefined;

  const result = FINAL_LINE.exec(text.trimEnd())?.[1]?.trim() ?? boxedAnswers(text).at(-1)?.answer;
  if (result) return { value: result, path: field.path, sources: [] };
  const isWorked = text.length > LONGEST_PLAIN_ANSWER && WORKED_NAMES.test(comparable(field.name));
  return isWorked && !chosen ? undefined : { value: text, path: field.path, sources: [field] };
}

/** The record's gold answer. `isOwn` tells whether an answer of unsure name is the model's. */
export function findGold(
  view: RecordView,
  isOwn: (field: Field, answer: string) => boolean,
): Part | undefined {
  const chosen = view.chosen('gold');
  if (chosen) return goldIn(chosen, true);
  const fields = view.named('gold');
  // Beside `gold`, even an empty one, `answer` is something else.
  const hasSureName = fields.some(
    (field) =>
      /^(?:gold|gt|ground|expected|correct)/i.test(field.name) && !/solution/i.test(field.name),
  );
  for (const field of fields) {
    const gold = goldIn(field);
    const answer = textOf(gold);
    if (answer === undefined || isOptionIndex(view, field)) continue;
    if (!mayBeOwnAnswer(field)) return gold;
    const labelsSomethingElse =
      comparable(field.name) === 'label' &&
      (VERDICT_LABEL.test(answer) || view.usual('steps').length > 0);
    if (!hasSureName && !labelsSomethingElse && !isOwn(field, answer)) return gold;
  }
  return undefined;
}

/** Sets differ on whether such an index counts from 0 or 1. */
function isOptionIndex(view: RecordView, { number, value }: Field): boolean {
  if (number === undefined || !Number.isInteger(number) || number < 0) return false;
  const options = view.named('options').find(({ isList }) => isList)?.items ?? [];
  const isListed = typeof value === 'string' && options.some((option) => option.value === value);
  return (
    options.length > 1 && number <= options.length && !isListed && options.every(({ text }) => text)
  );
}
