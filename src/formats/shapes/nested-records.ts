import { textOf, type Field } from '../record/field';
import { usualFields } from '../record/field-names';
import { isTable } from '../record/find-reasoning';
import { formatPath } from '../record/paths';
import type { RecordView } from '../record/record-view';
import { isMessageList } from '../record/turns';
import type { Inner, Shape } from './shape';

const DEEPEST = 3;
/** How many of a list's items are tried before it is passed over. */
const TRIED = 5;
const NOT_TRACES =
  /^(?:options|choices|probes|tools|documents|passages|sentences|tokens|logprobs|events|images)$|steps|judge|grad|shot/i;

/** Records in a list or under their ids: the generations of one question, or a wrapper's results. */
export const nestedRecords: Shape = {
  name: 'nested records',
  read(view, isKnown) {
    if (view.scope.depth >= DEEPEST) return null;
    const isAboutQuestion = view.named('question').length + view.named('gold').length > 0;
    const open = (list: Field, keys: string[], prefix: string) => {
      const hasOwnQuestions = usualFields(list.get(keys[0] ?? 0))('question').length > 0;
      const isWrapper = hasOwnQuestions || !isAboutQuestion;
      return isWrapper
        ? recordsIn(view, list, keys, prefix)
        : generationsIn(view, list, keys, prefix);
    };
    const lists = listsOfObjects(view.record, 0).filter((list) =>
      open(list, list.keys.slice(0, TRIED), '').some((inner) => isKnown(inner.view)),
    );
    const found = lists.flatMap((list) =>
      open(list, list.keys, lists.length > 1 ? `${list.name}/` : ''),
    );
    return found.length > 0 ? found : null;
  },
};

function listsOfObjects(field: Field, depth: number): Field[] {
  if (!field.structure || NOT_TRACES.test(field.name) || isMessageList(field)) return [];
  const items = field.entries.map(([, item]) => item);
  if (field.isList) return items.some(({ isObject }) => isObject) ? [field] : [];
  if (isTable(field)) return [field];
  return depth < DEEPEST ? items.flatMap((item) => listsOfObjects(item, depth + 1)) : [];
}

function recordsIn(view: RecordView, list: Field, keys: string[], prefix: string): Inner[] {
  const { number } = view.scope;
  return keys.map((key, index) => {
    const own = list.isList ? String(index + 1) : key;
    const item = list.get(key);
    return {
      view: view.wrappedRecord(item, `${number === '1' ? '' : `${number}/`}${prefix}${own}`),
      place: formatPath(item.path),
    };
  });
}

export function generationsIn(
  view: RecordView,
  list: Field,
  keys = list.keys,
  prefix = '',
): Inner[] {
  const { text: id } = view.id;
  const ids = keys.map((key) => textOf(usualFields(list.get(key))('id')[0]));
  const hasIds = ids.every(Boolean) && new Set(ids).size === ids.length;
  return keys.map((key, index) => {
    const item = list.each(key);
    const own = hasIds ? ids[index] : list.isList ? index + 1 : key;
    return {
      view: view.generation(
        `${id}/${prefix}${own}`,
        new Map([[list, item]]),
        item.isObject ? item.entries : [],
      ),
      place: formatPath(list.get(key).path),
    };
  });
}
