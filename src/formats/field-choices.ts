import { excerpt } from '../trace/code-points';
import type { RawRecord } from './containers/container';
import { Field, textOf } from './record/field';
import { formatPath } from './record/paths';
import { openRecord, recognise } from './read-record';
import type { RecordView } from './record/record-view';

export interface FieldChoice {
  path: string;
  sample: string;
}

const MOST_CHOICES = 300;
const DEEPEST = 8;
/** Of a longer list, the first items and the last are offered. */
const LISTED_ITEMS = 4;
const SAMPLE_LENGTH = 80;

/** The paths in a record that a user could pick for a role; none if it cannot be parsed. */
export function fieldChoices(raw: RawRecord): FieldChoice[] {
  let level: Field[];
  try {
    level = [unwrapped(openRecord(raw, 1)).record];
  } catch {
    return [];
  }
  const choices: FieldChoice[] = [];
  // Shallow fields come first, so that the limit drops the least likely ones.
  for (let depth = 0; depth < DEEPEST && choices.length < MOST_CHOICES; depth++) {
    level = level.flatMap(inner).slice(0, 10 * MOST_CHOICES);
    for (const field of level.filter(({ filled, isObject }) => filled && !isObject)) {
      const sample =
        textOf(field) ?? JSON.stringify(field.items.slice(0, 3).map(({ value }) => value));
      choices.push({ path: formatPath(field.path), sample: excerpt(sample, SAMPLE_LENGTH) });
    }
  }
  return choices.slice(0, MOST_CHOICES);
}

/** Paths count from a wrapper's records, not from the wrapper. */
function unwrapped(view: RecordView): RecordView {
  try {
    const [first] = recognise(view)?.found ?? [];
    return first && 'view' in first && !first.view.scope.within ? unwrapped(first.view) : view;
  } catch {
    return view;
  }
}

function inner(field: Field): Field[] {
  if (!field.isList) return field.entries.map(([, child]) => child);
  const { keys } = field;
  if (keys.length === 0 || typeof field.get(0).value === 'number') return [];
  const first = keys.slice(0, LISTED_ITEMS).map((key) => field.get(key));
  const last =
    keys.length > LISTED_ITEMS ? [new Field(field.get(-1).value, [...field.path, -1])] : [];
  return [...(keys.length > 1 ? [field.each('0')] : []), ...first, ...last];
}
