import { firstBalancedBraces } from './braces';
import { sameAnswer } from './equality';
import type { Found } from './phrase';

const BOX = /\\boxed\s?(?=\{)/g;
/** What a prompt puts in the box when it asks for one. */
const PLACEHOLDER =
  /^(?:\\text\{)?[<[]?(?:(?:your |the |final |my )*(?:answer|result|number|value|letter)(?: here)?|答案|\\[lc]?dots|[\s.…?_\\]*)[>\]]?\}?$/i;
/** What may stand between the boxes of one answer in several parts. */
const GLUE = /^(?:[\s$,，、]|\\[[\]()]|\\q?quad|(?:\\text\{\s?)?(?:and|or|和|或)\s?\}?|[a-z] ?=)*$/;
const JOINS = /[,，、和或]|and|or/;
const MAX_GLUE = 40;

/** Every boxed answer in order; `\boxed{1} and \boxed{2}` is one answer. */
export function boxedAnswers(text: string): (Found & { start: number })[] {
  const boxes: (Found & { start: number })[] = [];
  let previous = '';
  BOX.lastIndex = 0;
  for (let box = BOX.exec(text); box; box = BOX.exec(text)) {
    // An unclosed box ends at the next one, so that the search stays linear.
    const next = text.indexOf('\\boxed', BOX.lastIndex);
    const braces = firstBalancedBraces(next < 0 ? text : text.slice(0, next), BOX.lastIndex);
    if (!braces) continue;
    const answer = text.slice(braces.open + 1, braces.close).trim();
    const end = (BOX.lastIndex = braces.close + 1);
    if (PLACEHOLDER.test(answer)) continue;
    const last = boxes.at(-1);
    const glue = last && box.index - last.end <= MAX_GLUE ? text.slice(last.end, box.index) : '';
    if (last && JOINS.test(glue) && GLUE.test(glue) && !sameAnswer(previous, answer)) {
      Object.assign(last, { answer: `${last.answer}, ${answer}`, end });
    } else boxes.push({ answer, start: box.index, end });
    previous = answer;
  }
  return boxes;
}
