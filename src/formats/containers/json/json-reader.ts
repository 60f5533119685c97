import type { Bytes } from '../../bytes';
import { RecordBuffer, type Split } from '../container';
import {
  COLON,
  COMMA,
  NEWLINE,
  SPACE,
  ValueScanner,
  type Block,
  type Place,
} from './value-scanner';

interface Link extends Block {
  next?: Link | null;
}

/** Steps through JSON text value by value. It keeps only what it, or a fork of it, has yet to pass. */
export class JsonReader {
  /** Where the text ended, once the reader has run into that. */
  ended?: 'in a value' | 'between values';
  /** It reads no block that starts past this position. */
  horizon = Infinity;

  private constructor(
    private readonly chunks: AsyncIterator<Buffer>,
    private block: Link,
    private at: number,
    private place: Place,
  ) {}

  static of(bytes: Bytes): JsonReader {
    const start = blockOf(Buffer.alloc(0), 0);
    return new JsonReader(bytes[Symbol.asyncIterator](), start, 0, { line: 1, blankFrom: 0 });
  }

  get position(): number {
    return this.block.position + this.at;
  }

  get line(): number {
    return this.place.line;
  }

  /** A reader that looks ahead from here, for `bytes` or a little more. */
  fork(bytes: number): JsonReader {
    const fork = new JsonReader(this.chunks, this.block, this.at, { ...this.place });
    fork.horizon = this.position + bytes;
    return fork;
  }

  catchUp({ block, at, place }: JsonReader): void {
    Object.assign(this, { block, at, place: { ...place } });
  }

  /** The first byte of the next value, key or closing bracket; undefined at the end. */
  async peek(): Promise<number | undefined> {
    do {
      const { bytes, position } = this.block;
      for (; this.at < bytes.length; this.at++) {
        const byte = bytes[this.at] as number;
        if (byte === NEWLINE) {
          this.place.line++;
          this.place.blankFrom = position + this.at + 1;
        } else if (byte === COMMA || byte === COLON) this.place.blankFrom = -1;
        else if (byte > SPACE) return byte;
      }
    } while (await this.advance());
    this.ended ??= 'between values';
    return undefined;
  }

  /** Passes the bracket that `peek` found. */
  skip(): void {
    this.at++;
    this.place.blankFrom = -1;
  }

  /** The value that `peek` found. */
  async value(): Promise<Split> {
    const { line } = this;
    const record = new RecordBuffer();
    const scanner = new ValueScanner(this.block.bytes[this.at] ?? 0, this.place);
    for (;;) {
      const { block, at } = this;
      const end = scanner.scan(block, at);
      this.at = end < 0 ? block.bytes.length : end;
      record.add(block.bytes.subarray(at, this.at));
      if (end >= 0) break;
      if (await this.advance()) continue;
      this.ended = 'in a value';
      break;
    }
    return record.take(line, this.position);
  }

  private async advance(): Promise<boolean> {
    const { block, position } = this;
    if (position > this.horizon) return false;
    while (block.next === undefined) {
      const read = await this.chunks.next();
      if (read.done) block.next = null;
      else if (read.value.length > 0) block.next = blockOf(read.value, position);
    }
    if (!block.next) return false;
    [this.block, this.at] = [block.next, 0];
    return true;
  }
}

export function blockOf(bytes: Buffer, position: number): Block {
  return { bytes, position, unbroken: { from: 0, to: -1 } };
}
