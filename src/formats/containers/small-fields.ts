import { isObject } from '../record/paths';

const LONGEST_FIELD = 1024;
const TOTAL_LENGTH = 16 * 1024;

/** What is small enough, of a wrapper's fields, to travel with each of its records. */
export function smallFields(wrapper: Record<string, unknown>): Record<string, unknown> {
  let room = TOTAL_LENGTH;
  const prune = (object: Record<string, unknown>): Record<string, unknown> => {
    // An object's own short values, such as the model's name, go before what it nests.
    const sized = Object.entries(object)
      .map((entry) => ({ entry, length: JSON.stringify(entry).length }))
      .sort((a, b) => a.length - b.length);
    const kept = sized.flatMap(({ entry: [key, value], length }): [string, unknown][] => {
      if (length <= Math.min(LONGEST_FIELD, room)) {
        room -= length;
        return [[key, value]];
      }
      if (!isObject(value) || room < key.length + LONGEST_FIELD) return [];
      room -= key.length + 8;
      return [[key, prune(value)]];
    });
    return Object.fromEntries(kept);
  };
  return prune(wrapper);
}
