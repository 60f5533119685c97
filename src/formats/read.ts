import { createReadStream } from 'node:fs';
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { CHUNK_BYTES, decodeText, plainBytes, type Bytes } from './bytes';
import type { Container, RawRecord } from './containers/container';
import { MAX_RECORD_BYTES, tooLarge } from './limits';
import { messageOf, type Problem } from './problem';
import { CONTAINERS, SHAPES } from './registry';
import { isObject, type ReadTrace } from './shapes/shape';

/** A file, or text that has no file: a selection, the clipboard, standard input. */
export type Source =
  { path: string } | { name: string; text: string } | { name: string; bytes: Bytes };

export type Entry = (ReadTrace & { line: number }) | { problem: Problem };

/** Yields each trace, or what kept it from being read. It never throws. */
export async function* readSource(source: Source): AsyncGenerator<Entry> {
  let records = 0;
  try {
    const { head, bytes } = await plainBytes(openBytes(source));
    const name = 'path' in source ? source.path : source.name;
    const extension = extname(name.toLowerCase().replace(/\.gz$/, ''));
    const container = CONTAINERS.find((kind) => kind.recognises(head.toString(), extension));
    if (!container) throw new Error('it is a binary file, not text, JSON or JSON Lines');

    for await (const raw of container.split(bytes)) yield* readRecord(container, raw, ++records);
    if (records === 0) throw new Error('it holds no traces');
  } catch (error) {
    yield { problem: { line: null, message: describeFileError(error) } };
  }
}

function openBytes(source: Source): Bytes {
  if ('path' in source) return createReadStream(source.path, { highWaterMark: CHUNK_BYTES });
  return 'text' in source ? Readable.from([Buffer.from(source.text)]) : source.bytes;
}

function readRecord(container: Container, { line, bytes }: RawRecord, number: number): Entry[] {
  try {
    if (!bytes) throw new Error(tooLarge('the record', MAX_RECORD_BYTES));
    return readValue(container.parse(decodeText(bytes)), String(number), line);
  } catch (error) {
    return [{ problem: { line, message: messageOf(error) } }];
  }
}

function readValue(value: unknown, defaultId: string, line: number): Entry[] {
  const read = readShape(value, defaultId);
  if (read) return [{ ...read, line }];

  const [key, items] = (isObject(value) && Object.entries(value).find(holdsTraces)) || [];
  if (!Array.isArray(items)) throw new Error(explainUnknownShape(value));
  return items.map((item: unknown, index) => {
    try {
      const found = readShape(item, String(index + 1));
      if (!found) throw new Error(explainUnknownShape(item));
      return { ...found, line };
    } catch (error) {
      return { problem: { line, message: `${key}[${index}]: ${messageOf(error)}` } };
    }
  });
}

function readShape(value: unknown, defaultId: string): ReadTrace | null {
  for (const shape of SHAPES) {
    const read = shape.read(value, defaultId);
    if (read) return read;
  }
  return null;
}

/** Whether this field is an array of records, as in `{"results": [...]}`. */
function holdsTraces([key, value]: [string, unknown]): boolean {
  return key !== 'messages' && Array.isArray(value) && value.some(isObject) && value.some(readable);
}

function readable(value: unknown): boolean {
  try {
    return readShape(value, '') !== null;
  } catch {
    return true;
  }
}

function explainUnknownShape(value: unknown): string {
  if (!isObject(value)) return 'a record must be an object or a string';
  const keys = Object.keys(value).slice(0, 12).join(', ') || 'none';
  return `no reasoning found: expected text in "response" or "reasoning", or a list of "steps" (its fields: ${keys})`;
}

export function describeFileError(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || messageOf(error);
}
