import type { Bytes } from '../bytes';
import { MAX_RECORD_BYTES } from '../limits';

/** One record's bytes, not yet parsed. */
export interface RawRecord {
  /** Where it starts, from 1. */
  line: number;
  /** Null when the record is over the size limit. */
  bytes: Buffer | null;
}

/** A way of holding records in a file. */
export interface Container {
  name: string;
  /** `head` is the start of the text; `extension` is lower-case, without `.gz`. */
  recognises(head: string, extension: string): boolean;
  split(bytes: Bytes): AsyncIterable<RawRecord>;
  parse(text: string): unknown;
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

  take(): Buffer | null {
    const { parts, length } = this;
    this.parts = [];
    this.length = 0;
    if (length > MAX_RECORD_BYTES) return null;
    return (parts.length === 1 && parts[0]) || Buffer.concat(parts);
  }
}
