import { codePointLength } from './code-points';

/** A stretch of a stream, passed on once it is known to be prose or the body of a code block. */
export interface Stretch {
  text: string;
  /** Set for the body of a block, with its closing line. */
  code?: boolean;
  /** How much text had arrived when a stretch that was held back was decided. */
  knownAt?: number;
}

/** A fence that has not closed within this many characters is taken for prose. */
export const LONGEST_CODE_BLOCK = 32_000;
/** Only this much of a line's end is looked at. */
const LINE_REACH = 200;

const MARK = /```|~~~/;
/** Models also open a block at the end of a sentence, and close it right after the code. */
const OPENER =
  /^\s*(?:(`{3,})[^`]*|(~{3,})[\w+#-]*\s*)$|^[^`]*(?:`[^`]+`[^`]+)*(`{3,})[\w+#-]+\s*$/;

/** Finds fenced code blocks in a stream. The result does not depend on how the stream is split. */
export class FenceFinder {
  private offset = 0;
  private line = '';
  private open: { fence: string; start: number; held: string } | null = null;

  push(text: string): Stretch[] {
    if (!this.open && !MARK.test(this.line + text)) {
      this.offset += codePointLength(text);
      const lineStart = text.lastIndexOf('\n') + 1;
      this.line = (lineStart ? text.slice(lineStart) : this.line + text).slice(-LINE_REACH);
      return [{ text }];
    }
    return text.split(/(?<=\n)/).flatMap((part) => this.read(part, part.endsWith('\n')));
  }

  finish(): Stretch[] {
    return [...this.read('', true), ...this.release(this.offset)];
  }

  private read(part: string, endsLine: boolean): Stretch[] {
    const line = (this.line + part).slice(-LINE_REACH);
    this.line = endsLine ? '' : line;
    this.offset += codePointLength(part);
    const stretches: Stretch[] = this.open ? [] : [{ text: part }];
    const opened = endsLine ? OPENER.exec(line)?.slice(1).find(Boolean) : undefined;

    if (this.open) {
      const { fence, start } = this.open;
      this.open.held += part;
      if (this.offset - start > LONGEST_CODE_BLOCK) {
        stretches.push(...this.release(start + LONGEST_CODE_BLOCK + 1));
      } else if (endsLine && closes(line.trim(), fence)) {
        return this.release(this.offset, true);
      } else if (opened?.startsWith(fence)) {
        // Blocks do not nest, so the open one was never closed.
        stretches.push(...this.release(this.offset));
      }
    }
    if (opened) this.open ??= { fence: opened, start: this.offset, held: '' };
    return stretches;
  }

  private release(knownAt: number, code = false): Stretch[] {
    const { open } = this;
    this.open = null;
    return open ? [{ text: open.held, code, knownAt }] : [];
  }
}

function closes(line: string, fence: string): boolean {
  return line.endsWith(fence) || (line.startsWith(fence) && /^[`~]+[\s.,]/.test(line));
}
