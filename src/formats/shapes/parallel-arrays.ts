import { isBlockList } from '../record/content';
import { textOf, type Field } from '../record/field';
import { formatPath } from '../record/paths';
import type { RecordView } from '../record/record-view';
import { isMessageList } from '../record/turns';
import type { Shape } from './shape';

/** Several generations of a question, as lists that run side by side. */
export const parallelArrays: Shape = {
  name: 'parallel arrays',
  read(view) {
    const [reasoning, response] = (['reasoning', 'response'] as const).map((role) =>
      view.named(role).find(isTextList),
    );
    // A list of thoughts with one reply is one trace's steps.
    const isMany =
      reasoning && /s$/.test(reasoning.name) && !/thoughts|steps/i.test(reasoning.name);
    const chosen = view.chosenList;
    const lead =
      chosen && isTextList(chosen) ? chosen : (response ?? (isMany ? reasoning : undefined));
    if (!lead || view.scope.depth > 3) return null;
    const { keys } = lead;
    if (reasoning && reasoning.keys.length !== keys.length) {
      const lengths = [reasoning, lead].map(
        (list) => `${formatPath(list.path)} has ${list.keys.length}`,
      );
      throw new Error(`its lists of generations differ in length: ${lengths.join(' and ')}`);
    }

    const lists = view.record.entries.filter(([, field]) => runsBeside(field, lead, view));
    const ids = ownIds(
      view,
      lists.map(([, list]) => list),
    );
    const { text: id } = view.id;
    return keys.map((key, index) => {
      const picks = new Map(
        [lead, reasoning ?? lead, ...lists.map(([, list]) => list)].map((list) => [
          list,
          list.each(key),
        ]),
      );
      const own = lists.map(([name, list]) => [name, picks.get(list) ?? list] as const);
      const ownId = ids?.[index] ?? (keys.length > 1 ? `${id}/${index + 1}` : id);
      return { view: view.generation(ownId, picks, own), place: formatPath([...lead.path, index]) };
    });
  },
};

/** pandas writes a column as an object with the keys "0", "1" and so on. */
function isSequence(field: Field): boolean {
  return field.isList || (field.has('0') && field.keys.every((key) => /^\d+$/.test(key)));
}

function isTextList(field: Field): boolean {
  if (!isSequence(field) || isBlockList(field)) return false;
  const values = field.entries.map(([, { value }]) => value);
  const texts = values.filter((value) => typeof value === 'string');
  // A reply may itself be a short list in JSON.
  const isReply =
    typeof field.value === 'string' &&
    !/s$/.test(field.name) &&
    texts.every((text) => !/\s|</.test(text));
  return (
    texts.length > 0 &&
    !isReply &&
    values.every((value) => value === null || typeof value === 'string')
  );
}

function runsBeside(field: Field, lead: Field, view: RecordView): boolean {
  if (field === lead) return true;
  if (!isSequence(field) || field.keys.length !== lead.keys.length || isMessageList(field))
    return false;
  // Lists that describe the question may have that length by chance, unless there are many.
  const hasManyQuestions = view
    .named('question')
    .some((list) => isSequence(list) && !list.get(0).isObject);
  const ofQuestion = (['options', 'images', 'gold', 'context'] as const).flatMap((role) =>
    view.named(role),
  );
  return hasManyQuestions || !ofQuestion.includes(field);
}

/** The generations' own ids, unless they only number them within the record. */
function ownIds(view: RecordView, lists: Field[]): string[] | undefined {
  const list = view.named('id').find((field) => lists.includes(field));
  const ids = list?.entries.map(([, id]) => textOf(id) ?? '') ?? [];
  const hasOneQuestion = view.named('question').some(({ text, isList }) => text && !isList);
  const isLocal = hasOneQuestion && ids.every((id) => /^\d*$/.test(id));
  return list && !isLocal && !ids.includes('') && new Set(ids).size === ids.length
    ? ids
    : undefined;
}
