import { RecordBuffer, type Container, type Split } from './container';

const [NEWLINE, SPACE, QUOTE, COMMA, BACKSLASH] = [0x0a, 0x20, 0x22, 0x2c, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** A JSON array, one object, or several one after another. */
export const jsonValues: Container = {
  name: 'JSON',

  recognises: (head, extension) =>
    ['.json', '.jsonl', '.ndjson'].includes(extension) ||
    /^\s*(?:\{\s*"|\[\s*(?:\{\s*"|"|\]\s*$))/.test(head),

  async *split(bytes) {
    const scanner = new ValueScanner();
    for await (const chunk of bytes) yield* scanner.scan(chunk);
    yield* scanner.finish();
  },
};

/**
 * Finds where each value starts and ends without parsing it, so that one broken element costs only
 * itself. The elements of a top-level array count as values.
 */
class ValueScanner {
  private readonly record = new RecordBuffer();
  private position = 0;
  private line = 1;
  private indent = 0;
  private atLineStart = true;
  private inArray = false;
  private inString = false;
  private escaped = false;
  /** The value being read. `indent` is set when it began its line. */
  private open: { line: number; depth: number; indent: number | null } | null = null;

  scan(chunk: Buffer): Split[] {
    const records: Split[] = [];
    let start = 0;
    const close = (end: number) => {
      this.record.add(chunk.subarray(start, end));
      records.push(this.take(this.position + end));
    };

    for (let at = 0; at < chunk.length; at++) {
      if (this.inString && (at = this.skipString(chunk, at)) === chunk.length) break;
      const byte = chunk[at] ?? 0;
      if (byte === NEWLINE) {
        // No string holds a raw line break, so a stray quote ends with its line.
        this.inString = false;
        this.line++;
        this.indent = 0;
        this.atLineStart = true;
        continue;
      }
      if (byte <= SPACE) {
        this.indent++;
        continue;
      }
      const indent = this.atLineStart ? this.indent : null;
      this.atLineStart = false;

      const { open } = this;
      // An object at its predecessor's indentation shows that the predecessor was never closed.
      const nextBegins = byte === OPEN_OBJECT && indent !== null && indent === open?.indent;
      const scalarEnds =
        open?.depth === 0 && !this.inString && (byte === COMMA || byte === CLOSE_ARRAY);
      if (nextBegins || scalarEnds) close(at);

      if (!this.open) {
        if (byte === COMMA) continue;
        if (byte === (this.inArray ? CLOSE_ARRAY : OPEN_ARRAY)) {
          this.inArray = !this.inArray;
          continue;
        }
        start = at;
        const unindentedPretty = indent === 0 && this.inArray && (chunk[at + 1] ?? 0) <= SPACE;
        this.open = { line: this.line, depth: 0, indent: unindentedPretty ? null : indent };
      }

      if (byte === QUOTE) this.inString = !this.inString;
      else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) this.open.depth++;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        if (--this.open.depth <= 0) close(at + 1);
      }
    }
    if (this.open) this.record.add(chunk.subarray(start));
    this.position += chunk.length;
    return records;
  }

  finish(): Split[] {
    return this.open ? [this.take(this.position)] : [];
  }

  /** The index of the quote or line break that ends the string, or the chunk's length. */
  private skipString(chunk: Buffer, from: number): number {
    let at = this.escaped ? from + 1 : from;
    for (; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === QUOTE || byte === NEWLINE) break;
      if (byte === BACKSLASH) at++;
    }
    this.escaped = at > chunk.length;
    return Math.min(at, chunk.length);
  }

  private take(end: number): Split {
    const line = this.open?.line ?? this.line;
    this.open = null;
    return this.record.take(line, end);
  }
}
