export const [NEWLINE, SPACE, QUOTE, COMMA, COLON] = [0x0a, 0x20, 0x22, 0x2c, 0x3a];
export const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const BACKSLASH = 0x5c;

/** Up to this length, a loop finds a string's end sooner than a call to `indexOf`. */
const SHORT_STRING = 32;

function byteSet(...bytes: number[]): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(bytes.includes(byte)));
}
const STRUCTURE = byteSet(NEWLINE, QUOTE, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT);
const ENDS_SCALAR = byteSet(NEWLINE, COMMA, CLOSE_ARRAY, CLOSE_OBJECT);
const IN_STRING = byteSet(NEWLINE, QUOTE, BACKSLASH);

/** A chunk of a file. */
export interface Block {
  bytes: Buffer;
  /** Of its first byte in the file. */
  position: number;
  /** The last search for a line break: there is none from `from` up to `to`. */
  unbroken: { from: number; to: number };
}

/** Which line a reader is on. */
export interface Place {
  line: number;
  /** The line's position while only white space has been seen on it; else -1. */
  blankFrom: number;
}

/**
 * Finds where one value ends without parsing it, so that a broken value costs only itself: a string
 * ends with its line, and an unclosed value ends where the next begins at its indentation.
 */
export class ValueScanner {
  private depth = 0;
  private inString = false;
  private escaped = false;
  private previous = 0;
  /** The column at which the value began its line; -1 if the layout says nothing. */
  private indent = -1;

  constructor(
    private readonly opener: number,
    private readonly place: Place,
  ) {}

  /** The index after the value's end, or -1 if it goes on in the next block. */
  scan(block: Block, from: number): number {
    const { bytes, position } = block;
    const { place } = this;
    const { length } = bytes;
    if (!STRUCTURE[this.opener] || ENDS_SCALAR[this.opener]) return this.scanScalar(bytes, from);

    for (let at = from; at < length;) {
      if (this.inString) {
        at = this.skipString(block, at);
        if (at < 0) break;
        if (this.depth === 0) return at;
      }
      while (at < length && STRUCTURE[bytes[at] as number] === 0) at++;
      if (at === length) break;
      const byte = bytes[at++] as number;
      if (byte === NEWLINE) {
        place.line++;
        place.blankFrom = position + at;
        continue;
      }
      if (place.blankFrom >= 0) {
        if (this.beginsNext(byte, position + at - 1 - place.blankFrom)) return at - 1;
        place.blankFrom = -1;
      }
      this.previous = byte;
      if (byte === QUOTE) this.inString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) this.depth++;
      else if (--this.depth === 0) return at;
    }
    return -1;
  }

  /** Anything else that stands where a value should, up to a comma or the end of its line. */
  private scanScalar(bytes: Buffer, from: number): number {
    this.place.blankFrom = -1;
    let at = this.previous ? from : from + 1;
    this.previous = this.opener;
    while (at < bytes.length && !ENDS_SCALAR[bytes[at] as number]) at++;
    return at < bytes.length ? at : -1;
  }

  private beginsNext(byte: number, column: number): boolean {
    if (this.depth === 0) this.indent = column;
    else if (column <= this.indent && byte !== CLOSE_ARRAY && byte !== CLOSE_OBJECT) {
      if (byte === this.opener && column === this.indent && this.previous !== OPEN_ARRAY)
        return true;
      this.indent = -1;
    }
    return false;
  }

  /** The index after the closing quote, or of a line break; -1 at the block's end. */
  private skipString(block: Block, from: number): number {
    const { bytes } = block;
    let at = from;
    if (this.escaped && bytes[at] !== NEWLINE) at++;
    this.escaped = false;

    const start = at;
    const near = Math.min(bytes.length, at + SHORT_STRING);
    while (at < near && IN_STRING[bytes[at] as number] === 0) at++;
    if (at < near && bytes[at] === QUOTE) {
      this.inString = false;
      return at + 1;
    }

    for (const lineEnd = endOfLine(block, at); ; at++) {
      const quote = bytes.indexOf(QUOTE, at);
      at = quote < 0 ? lineEnd : Math.min(quote, lineEnd);
      let plain = at;
      while (plain > start && bytes[plain - 1] === BACKSLASH) plain--;
      const isEscaped = (at - plain) % 2 === 1;
      if (at === bytes.length) {
        this.escaped = isEscaped;
        return -1;
      }
      if (at === quote && isEscaped) continue;
      this.inString = false;
      return at === quote ? at + 1 : at;
    }
  }
}

function endOfLine({ bytes, unbroken }: Block, at: number): number {
  if (at < unbroken.from || at > unbroken.to) {
    const found = bytes.indexOf(NEWLINE, at);
    unbroken.from = at;
    unbroken.to = found < 0 ? bytes.length : found;
  }
  return unbroken.to;
}
