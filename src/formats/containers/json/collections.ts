import { CHUNK_BYTES } from '../../bytes';
import { MAX_RECORD_BYTES } from '../../limits';
import { valueOf, type Split } from '../container';
import type { JsonReader } from './json-reader';
import { CLOSE_ARRAY, CLOSE_OBJECT, OPEN_OBJECT, QUOTE } from './value-scanner';

/** An object's first value may be the rest of the file. */
const KEYED_LOOK_BYTES = 2 * CHUNK_BYTES;

/**
 * Enters the array or object that `peek` found, and stops before each of its values, which the
 * caller must read. Yields an object's keys.
 */
export async function* entriesOf(reader: JsonReader): AsyncGenerator<string | undefined> {
  const isKeyed = (await reader.peek()) === OPEN_OBJECT;
  reader.skip();
  for (let byte; (byte = await reader.peek()) !== undefined;) {
    if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      reader.skip();
      if (byte === (isKeyed ? CLOSE_OBJECT : CLOSE_ARRAY)) return;
    } else if (isKeyed && byte === QUOTE) {
      const key = String(valueOf(await reader.value()));
      if ((await reader.peek()) !== undefined) yield key;
    } else yield undefined;
  }
}

/**
 * The first values of the array or object that `peek` found, without moving the reader. Of an
 * object, only while they are objects.
 */
export async function* lookInto(reader: JsonReader, count: number): AsyncGenerator<Split> {
  const isKeyed = (await reader.peek()) === OPEN_OBJECT;
  const ahead = reader.fork(isKeyed ? KEYED_LOOK_BYTES : MAX_RECORD_BYTES);
  const entries = entriesOf(ahead);
  for (let seen = 0; seen < count && !(await entries.next()).done; seen++) {
    if (isKeyed && (await ahead.peek()) !== OPEN_OBJECT) return;
    yield await ahead.value();
  }
}

/** Each value of the array or object that `peek` found. */
export async function* elementsOf(reader: JsonReader): AsyncGenerator<[Split, key?: string]> {
  for await (const key of entriesOf(reader)) yield [await reader.value(), key];
  if (reader.ended !== 'between values') return;
  yield [{ problem: { line: reader.line, message: 'the file ends before its list is closed' } }];
}
