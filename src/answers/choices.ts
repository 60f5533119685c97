import { memoize } from './memoize';

export interface Choice {
  /** Upper case, sorted; several when more than one option is picked. */
  letters: string;
  /** The option's text, when the answer repeats it: `B. 6`. */
  text?: string;
}

const LABEL =
  /(?:\\text(?:bf)?\{ ?|(?<![^\s${~]))(?:[(（]([A-Ja-j])[)）]|([A-J])[.):．、：]|([a-j])\))(?: ?\})?/g;
const MAX_OPTION_LENGTH = 300;

const PREFIX = /^(?:the )?(?:option|choice|answer|选项|选)s?:? ?/i;
const ONE =
  /^(?:\( ?([A-Ja-j]) ?\)|\[([A-J])\]|([A-J])(?:[.):]|$)|([a-j])\))(?: (.+)|(?<=[.)])([^(].*))?$/;
const SEVERAL = /^\(?[A-J]\)?(?:(?:,? and |, ?| |和)?\(?[A-J]\)?){1,9}$/;

/** The text of each option of a multiple-choice question, by its letter. */
export const optionsOf = memoize((question: string): Map<string, string> => {
  let labels: RegExpExecArray[] = [];
  let run: RegExpExecArray[] = [];
  for (const label of question.matchAll(LABEL)) {
    const position = (label[1] ?? label[2] ?? label[3]!).toUpperCase().charCodeAt(0) - 65;
    if (position === 0) run = [label];
    else if (position === run.length) run.push(label);
    if (run.length > 1) labels = run;
  }
  return new Map(
    labels.map((label, position) => {
      const start = label.index + label[0].length;
      const end = Math.min(labels[position + 1]?.index ?? Infinity, start + MAX_OPTION_LENGTH);
      const [line = ''] = question.slice(start, end).trim().split('\n');
      const text = line.replace(/^\\ |\\q?quad/g, '').trim();
      return [String.fromCharCode(65 + position), text.replace(/^([^$]*)\$$/, '$1')];
    }),
  );
});

/** Reads `B`, `(b)`, `Option B`, `B. 6` or `A, C` from normalised text. */
export function readChoice(answer: string): Choice | null {
  const text = answer.replace(PREFIX, '');
  if (SEVERAL.test(text)) {
    const letters = text.replace(/[^A-J]/g, '');
    const sorted = [...new Set(letters)].sort().join('');
    // Out of order, the letters are a word or a ranking.
    return letters === sorted ? { letters } : null;
  }
  const [, ...groups] = ONE.exec(text) ?? [];
  const [letter, optionText] = groups.filter(Boolean);
  return letter ? { letters: letter.toUpperCase(), text: optionText } : null;
}
