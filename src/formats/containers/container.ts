import { decodeText, type Bytes } from '../bytes';
import { MAX_RECORD_BYTES, tooLarge } from '../limits';
import { parseJson } from '../parse-json';
import type { Problem } from '../problem';

/** One record, not yet parsed. Every container hands its records on as JSON. */
export interface RawRecord {
  /** The line, or a table's row, where it starts; from 1. */
  line: number;
  json: Uint8Array;
  /** Where `json` lies in the container's bytes, if it is there verbatim. */
  offset?: number;
  /** Fields of a wrapper that hold for all of its records; one object per file. */
  shared?: Record<string, unknown>;
  /** How much of the file has been read by this record, from 0 to 1, where that is known. */
  progress?: number;
}

export type Split = RawRecord | { problem: Problem };

/** A way of holding records in a file. */
export interface Container {
  name: string;
  /** `head` is the start of the text; `extension` is lower-case, without `.gz`. */
  recognises(head: string, extension: string): boolean;
  /** `path` is set when `bytes` are a file's own, for a format that must seek. */
  split(bytes: Bytes, path: string | undefined, head?: string): AsyncIterable<Split>;
}

/** Gathers a record that spans chunks, and lets go of one that passes the size limit. */
export class RecordBuffer {
  private parts: Buffer[] = [];
  private length = 0;

  add(part: Buffer): void {
    this.length += part.length;
    if (this.length <= MAX_RECORD_BYTES) this.parts.push(part);
    else this.parts = [];
  }

  /** The record that began on `line` and ends at `end`. */
  take(line: number, end: number): Split {
    const { parts, length } = this;
    this.parts = [];
    this.length = 0;
    if (length > MAX_RECORD_BYTES) return oversized(line);
    const json = (parts.length === 1 && parts[0]) || Buffer.concat(parts);
    return { line, json, offset: end - length };
  }
}

export function recordOf(value: unknown, line: number, progress?: number): Split {
  const json = Buffer.from(JSON.stringify(value));
  return json.length > MAX_RECORD_BYTES ? oversized(line) : { line, json, progress };
}

export function oversized(line: number): Split {
  return { problem: { line, message: tooLarge('the record', MAX_RECORD_BYTES) } };
}

/** A record's value; undefined if it is broken, which whoever reads it will report. */
export function valueOf(split: Split): unknown {
  try {
    return 'json' in split ? parseJson(decodeText(split.json)) : undefined;
  } catch {
    return undefined;
  }
}
