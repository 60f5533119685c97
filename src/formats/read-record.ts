import { decodeText } from './bytes';
import type { RawRecord } from './containers/container';
import type { Reading } from './options';
import { parseJson } from './parse-json';
import { messageOf, type Problem } from './problem';
import type { Mapping } from './roles';
import { SHAPES } from './shapes/registry';
import { isObject, type ReadTrace } from './shapes/shape';

export type Entry = (ReadTrace & { line: number; mapping: Mapping }) | { problem: Problem };

/**
 * The traces in one record, or what kept them from being read. `number` counts the file's records
 * from 1. It needs no other record and does no I/O, so records can be read in any order or thread.
 */
export function readRecord({ line, json }: RawRecord, number: number, reading: Reading): Entry[] {
  void reading;
  try {
    return readValue(parseJson(decodeText(json)), String(number), line);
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

function readShape(value: unknown, defaultId: string): (ReadTrace & { mapping: Mapping }) | null {
  for (const shape of SHAPES) {
    const read = shape.read(value, defaultId);
    if (read) return { ...read, mapping: { shape: shape.name, fields: {} } };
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
