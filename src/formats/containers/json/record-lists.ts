import { splitThinking } from '../../../trace/thinking';
import { openRecord, recognise } from '../../read-record';
import { Field } from '../../record/field';
import { usualFields } from '../../record/field-names';
import { isTable } from '../../record/find-reasoning';
import { isMessageList, roleOf } from '../../record/turns';
import { valueOf, type Split } from '../container';
import { lookInto } from './collections';
import type { JsonReader } from './json-reader';
import { OPEN_OBJECT } from './value-scanner';

const SAMPLED = 5;
/** Lists that belong to one record, or that sum up a run. */
export const NOT_RECORDS =
  /^(?:options|choices|candidates|content|parts|probes|tools|documents|passages|sentences|tokens|logprobs|events|images|attachments|scores|reductions|metrics)$|steps|judge|grad(?:e|ing)|shot/i;

/** Whether some shape reads traces from this record. */
export function holdsTraces(split: Split): boolean {
  if (!('json' in split) || valueOf(split) === undefined) return false;
  try {
    return recognise(openRecord(split, 1)) !== null;
  } catch {
    // A shape knew it, and found fault with it.
    return true;
  }
}

/** Whether the array that `peek` found is one record: a conversation, or the steps of a search. */
export async function isOneRecord(reader: JsonReader): Promise<boolean> {
  const roles = new Set<string | undefined>();
  for await (const split of lookInto(reader, SAMPLED)) {
    const value = valueOf(split);
    const item = new Field(value);
    if (roles.size === 0 && !isMessageList(new Field([value])))
      return item.has('action') && item.has('cost_from_start');
    // Messages that all have one speaker are separate replies.
    if (value !== undefined && roles.add(roleOf(item).text).size > 1) return true;
  }
  return false;
}

/**
 * What the array or object that `peek` found holds, under `key` and after the fields `before`:
 * records with traces, objects that might be records, or a part of the record that `before` begins.
 */
export async function contentsOf(
  reader: JsonReader,
  key: string,
  before: Record<string, unknown>,
): Promise<'traces' | 'objects' | 'part'> {
  const isKeyed = (await reader.peek()) === OPEN_OBJECT;
  if (NOT_RECORDS.test(key) || (!isKeyed && (await isOneRecord(reader)))) return 'part';
  const splits: Split[] = [];
  for await (const split of lookInto(reader, SAMPLED)) splits.push(split);
  const values = splits.map(valueOf).filter((value) => value !== undefined);
  const items = values.map((value) => new Field(value));
  // pandas writes each column as an object with the keys "0", "1" and so on.
  const isRecordTable =
    items.length > 1 && isTable(new Field({ ...values })) && !items[0]?.has('0');
  if (isKeyed && !isRecordTable) return 'part';
  const hasOwnQuestions = usualFields(items[0] ?? Field.ABSENT)('question').length > 0;
  if (!hasOwnQuestions && partsIn(before).some(isContent)) return 'part';

  if (items.every(({ text }) => text !== undefined)) {
    // Texts under a field's usual name run beside other lists, such as their questions.
    const isColumn = partsIn({ [key]: true }).length > 0;
    return !isColumn && items.some(({ text = '' }) => splitThinking(text)) ? 'traces' : 'part';
  }
  if (splits.some(holdsTraces)) return 'traces';
  return items.every(({ isObject }) => isObject) ? 'objects' : 'part';
}

function partsIn(fields: Record<string, unknown>): Field[] {
  const usual = usualFields(new Field(fields));
  return (['question', 'reasoning', 'response', 'gold'] as const).flatMap(usual);
}

/** A wrapper's `task` or `output` is a setting or a name, such as "gsm8k" or "runs/a.json". */
function isContent({ structure, text = '' }: Field): boolean {
  return structure !== undefined || !/^[\w./\\:-]*$/.test(text);
}
