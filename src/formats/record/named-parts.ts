import { isBlockList, readContent } from './content';
import { textOf, type Field, type Part } from './field';
import { imagesIn } from './images';
import { EACH } from './paths';
import type { RecordView } from './record-view';
import { countIn } from './saved-as-text';
import { isMessageList } from './turns';

// The value of each role in a record's own fields: the first of its names that fits.

/** `reasoning` is also the name of a request's setting. */
const SETTING =
  /^(?:on|off|none|minimal|low|medium|high|xhigh|auto|true|false|yes|no|enabled|disabled)$/i;
const LETTERED = /^\s*\(?[A-Z][).:]\s/;

export function reasoningOf(view: RecordView): Part | undefined {
  const isChosen = view.chosen('reasoning') !== undefined;
  for (const field of view.named('reasoning')) {
    if (isBlockList(field) || (isChosen && field.isObject && !field.text)) {
      const { thinking, text } = readContent(field);
      if (thinking ?? text) return thinking ?? text;
    } else if (field.text && !stepsIn(field) && (isChosen || !SETTING.test(field.text.trim())))
      return field;
  }
  return undefined;
}

/** A list under one of the reasoning's names is steps too. */
export function stepsOf(view: RecordView): Part | undefined {
  const lists = view.chosen('steps')
    ? []
    : view.named('reasoning').filter((field) => !isBlockList(field));
  return [...view.named('steps'), ...lists].map(stepsIn).find(Boolean);
}

function stepsIn(list: Field): Part | undefined {
  const steps = list.items.map((item) =>
    typeof item.value === 'string'
      ? item
      : item.first('text', 'content', 'thought', 'step', 'explanation'),
  );
  if (steps.length === 0 || !steps.every(({ value }) => typeof value === 'string'))
    return undefined;
  return { value: steps.map(({ value }) => value), path: list.path, sources: steps };
}

export function questionOf(view: RecordView, isFree: (field: Field) => boolean): Field | undefined {
  const fits = (field: Field) => field.text ?? (isMessageList(field) || isBlockList(field));
  return view.named('question').filter(isFree).find(fits);
}

/** The options as lines to follow the question, unless it already lists them. */
export function optionsOf(view: RecordView, question: string): Part | undefined {
  for (const field of view.named('options')) {
    // ARC keeps the texts and their labels in two lists.
    const list = field.get('text').isList ? field.get('text') : field;
    const texts = list.entries.map(([, option]) => textOf(option)?.trim() ?? '');
    if (texts.length < 2 || texts.length > 26 || texts.includes('')) continue;
    if (!list.isList && !list.keys.every((key) => /^[A-Z]$/i.test(key))) continue;
    if (
      /\(?\bA[).:]/.test(question) &&
      texts.every((text) => question.includes(text.replace(LETTERED, '')))
    )
      continue;
    const lines = texts.map((text, index) => {
      const label = list.isList
        ? (textOf(field.get('label', index)) ?? String.fromCharCode(65 + index))
        : list.keys[index];
      return texts.every((other) => LETTERED.test(other)) ? text : `${label}) ${text}`;
    });
    return { value: lines.join('\n'), path: field.path, sources: [] };
  }
  return undefined;
}

export function tokensOf(view: RecordView): Part | undefined {
  for (const field of view.named('tokens')) {
    const { path } = field;
    const number = countIn(field.value) ?? 0;
    // A count beside a list of generations is not that of any one of them.
    const isOwn = !view.scope.within || path.includes(EACH);
    if (isOwn && number > 0) return { value: number, path, sources: [field] };
  }
  return undefined;
}

export function imagesOf(view: RecordView): Part[] {
  return view.named('images').flatMap((field) => {
    const value = imagesIn(field);
    // An embedded image's file name stays among the fields.
    const bytes = [field, ...field.items]
      .map((image) => image.get('bytes'))
      .filter(({ filled }) => filled);
    const sources = bytes.length > 0 && bytes.length === value.length ? bytes : [field];
    return value.length > 0 ? [{ value, path: field.path, sources }] : [];
  });
}

/** The model that the record names, or else its wrapper. */
export function modelOf(view: RecordView): Part | undefined {
  const { shared } = view.scope;
  const own = view.named('model').find(({ text, structure }) => text && !structure);
  if (own ?? view.chosen('model')) return own;
  const holders = [
    shared,
    ...['eval', 'config', 'metadata', 'meta', 'args'].map((key) => shared.get(key)),
  ];
  return holders
    .map((holder) => holder.first('model', 'model_name', 'model_id', 'llm'))
    .find(({ text }) => text);
}

/** What a failed request left, as a provider, a batch or a harness writes it. */
export function errorText(error: Field): string {
  return (
    error.first('message').text ??
    error.get('error', 'message').text ??
    textOf(error) ??
    JSON.stringify(error.value)
  );
}
