import type { Container } from './container';
import { elementsOf } from './json/collections';
import { JsonReader } from './json/json-reader';
import { isOneRecord } from './json/record-lists';
import { CLOSE_ARRAY, CLOSE_OBJECT, OPEN_ARRAY, OPEN_OBJECT } from './json/value-scanner';
import { splitObject } from './json/wrapper';

/** A JSON array, an object that is a record or wraps them, or several of these in a row. */
export const jsonValues: Container = {
  name: 'JSON',

  recognises: (head, extension) =>
    ['.json', '.jsonl', '.ndjson'].includes(extension) ||
    /^\s*(?:\{\s*"|\[\s*(?:(?:\[\s*)?\{\s*"|"|\]\s*$))/.test(head),

  async *split(bytes) {
    const reader = JsonReader.of(bytes);
    let inConversations = false;
    let isFirst = true;
    for (let byte; (byte = await reader.peek()) !== undefined;) {
      if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) reader.skip();
      else if (byte === OPEN_OBJECT && isFirst) yield* splitObject(reader);
      else if (byte !== OPEN_ARRAY || (inConversations ||= await isOneRecord(reader)))
        yield await reader.value();
      else for await (const [element] of elementsOf(reader)) yield element;
      isFirst &&= byte !== OPEN_OBJECT && byte !== OPEN_ARRAY;
    }
  },
};
