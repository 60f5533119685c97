import { RecordBuffer, type Container } from './container';

export const NEWLINE = 0x0a;
const SPACE = 0x20;
const LINE_EXTENSIONS = ['.jsonl', '.ndjson'];
/** An object that goes on, indented or with a key, on its next line. */
const PRETTY_OBJECT = /^\s*\{(?:[^\n]*[{[,])?[ \t\r]*\n(?:[ \t]+\S|")/;

export const jsonLines: Container = {
  name: 'JSON Lines',

  recognises(head, extension) {
    if (PRETTY_OBJECT.test(head) || /^\s*\[/.test(head)) return false;
    return (
      LINE_EXTENSIONS.includes(extension) || (extension !== '.json' && /^\s*\{\s*"/.test(head))
    );
  },

  async *split(bytes) {
    const finder = new LineFinder();
    let record = new RecordBuffer();
    for await (const chunk of bytes) {
      const { position } = finder;
      const from = (offset: number) => {
        // What was gathered before a line that starts here was blank.
        if (offset >= position) record = new RecordBuffer();
        return Math.max(0, offset - position);
      };
      for (const { line, offset, length } of finder.find(chunk)) {
        const part = chunk.subarray(from(offset), offset + length - position);
        record.add(part);
        yield record.take(line, offset + length);
      }
      const rest = chunk.subarray(from(finder.lineOffset));
      record.add(rest);
    }
    for (const { line } of finder.finish()) yield record.take(line, finder.position);
  },
};

/** A line that is not blank, without its line end. `line` counts from 1. */
export interface Line {
  line: number;
  offset: number;
  length: number;
}

/** Finds the lines in consecutive chunks. It keeps no bytes, so their buffers can be reused. */
export class LineFinder {
  /** How many bytes it has been given. */
  position = 0;
  /** The number and the start of the line that has not ended yet. */
  line = 1;
  lineOffset = 0;
  private blank = true;

  /** The lines that end in this chunk. */
  find(chunk: Buffer): Line[] {
    const lines: Line[] = [];
    for (let at = 0; at < chunk.length; at++) {
      if (chunk[at]! > SPACE || !this.blank) {
        this.blank = false;
        if ((at = chunk.indexOf(NEWLINE, at)) < 0) break;
      }
      if (chunk[at] === NEWLINE) this.endLine(this.position + at, lines);
    }
    this.position += chunk.length;
    return lines;
  }

  /** The last line, if it has no line end. */
  finish(): Line[] {
    const lines: Line[] = [];
    if (!this.blank) this.endLine(this.position, lines);
    return lines;
  }

  private endLine(end: number, lines: Line[]): void {
    const { line, lineOffset: offset } = this;
    if (!this.blank) lines.push({ line, offset, length: end - offset });
    this.line++;
    this.lineOffset = end + 1;
    this.blank = true;
  }
}
