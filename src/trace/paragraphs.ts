import { codePointLength, indexAfterCodePoints } from './code-points';
import { FenceFinder, type Stretch } from './fences';
import { isUnspaced } from './unspaced';

/** A paragraph, or a piece of one that is too long to be a step. */
export interface Paragraph {
  text: string;
  /** What joins it to the text before: a blank line, or the white space at the cut. */
  separator: string;
  start: number;
  end: number;
  /** How much text had arrived when it was known to be over. */
  endedAt: number;
}

interface Sizes {
  /** A paragraph longer than this is cut into pieces. */
  longest: number;
  minPiece: number;
  maxPiece: number;
}

const SPACED: Sizes = { longest: 2000, minPiece: 300, maxPiece: 1000 };
const UNSPACED: Sizes = { longest: 700, minPiece: 120, maxPiece: 400 };

const BLANK_LINE = /\n[^\S\n]*\n/g;
/** Where a piece may end, best first: a line, a sentence, a clause, a word. */
const PIECE_ENDS = [
  /\n/g,
  /[.?!]["')\]]?(?=\s)|[。？！।။។][”’」）]?(?=[^”’」）])/g,
  /[,;:](?=\s)|[，；：、]/g,
  /\s/g,
];

/**
 * Cuts a stream into paragraphs, never inside a fenced code block. The result does not depend on
 * how the stream is split.
 */
export class ParagraphCutter {
  private readonly fences = new FenceFinder();
  private unread = '';
  /** The code blocks in `unread`, as string indexes. */
  private code: { start: number; end: number }[] = [];
  private offset = 0;
  private endedAt = 0;
  /** Set while inside a paragraph that is being cut into pieces. */
  private cutting: { sizes: Sizes; separator: string } | null = null;

  push(text: string): Paragraph[] {
    return this.fences.push(text).flatMap((stretch) => this.read(stretch));
  }

  finish(): Paragraph[] {
    return [...this.fences.finish().flatMap((stretch) => this.read(stretch)), ...this.cut(true)];
  }

  private read({ text, code, knownAt = 0 }: Stretch): Paragraph[] {
    if (code) {
      const openingLine = this.unread.lastIndexOf('\n', this.unread.length - 2) + 1;
      this.code.push({ start: openingLine, end: this.unread.length + text.trimEnd().length });
    }
    this.unread += text;
    this.endedAt = Math.max(this.endedAt, knownAt);
    return this.cut(false);
  }

  private cut(finished: boolean): Paragraph[] {
    const paragraphs: Paragraph[] = [];
    for (;;) {
      this.skipSpace();
      if (!this.unread) return paragraphs;
      const blank = this.nextBlankLine();
      const followingLength = blank ? this.unread.length - blank.index : 0;
      const openText = () => this.unread.slice(0, this.unread.length - followingLength).trimEnd();

      let text = openText();
      for (let piece; (piece = this.takePiece(text)); text = openText()) paragraphs.push(piece);
      if (!blank && !finished) return paragraphs;

      const trailingSpace = this.unread.length - followingLength - text.length;
      const endedAt =
        this.offset + codePointLength(text) + trailingSpace + (blank?.[0].length ?? 0);
      paragraphs.push(this.take(text, endedAt));
      this.cutting = null;
    }
  }

  private nextBlankLine(): RegExpExecArray | null {
    // Any blank line before the last code block has already ended its paragraph.
    BLANK_LINE.lastIndex = this.code.at(-1)?.end ?? 0;
    return BLANK_LINE.exec(this.unread);
  }

  /** Takes the first piece of `text` if it has grown too long. */
  private takePiece(text: string): Paragraph | null {
    if (!this.cutting && text.length <= UNSPACED.longest) return null;
    const sizes = this.cutting?.sizes ?? sizesFor(text);
    const limit = this.cutting ? sizes.maxPiece : sizes.longest;
    const limitIndex = indexAfterCodePoints(text, limit);
    if (limitIndex === text.length) return null;

    const wanted = pieceEnd(text, sizes);
    const end =
      this.code.find((block) => block.start < wanted && wanted < block.end)?.end ?? wanted;
    if (end >= text.length) return null;

    const seen = Math.max(limitIndex, end);
    const knownTooLongAt =
      this.offset + codePointLength(text.slice(0, seen)) + text.slice(seen).search(/\S/) + 1;
    const piece = this.take(text.slice(0, end).trimEnd(), knownTooLongAt);
    this.cutting = { sizes, separator: this.skipSpace() };
    return piece;
  }

  private take(text: string, endedAt: number): Paragraph {
    const start = this.offset;
    this.drop(text.length);
    this.offset += codePointLength(text);
    this.endedAt = Math.max(this.endedAt, endedAt);
    const separator = this.cutting?.separator ?? '\n\n';
    return { text, separator, start, end: this.offset, endedAt: this.endedAt };
  }

  private skipSpace(): string {
    const rest = this.unread.trimStart();
    const space = this.unread.slice(0, this.unread.length - rest.length);
    this.offset += space.length;
    this.drop(space.length);
    return space;
  }

  private drop(length: number): void {
    this.unread = this.unread.slice(length);
    if (this.code.length === 0) return;
    this.code = this.code
      .map(({ start, end }) => ({ start: start - length, end: end - length }))
      .filter(({ end }) => end > 0);
  }
}

function sizesFor(text: string): Sizes {
  const opening = text.slice(0, indexAfterCodePoints(text, UNSPACED.longest));
  return isUnspaced(opening) ? UNSPACED : SPACED;
}

function pieceEnd(text: string, sizes: Sizes): number {
  const reach = text.slice(0, indexAfterCodePoints(text, sizes.maxPiece));
  for (const pattern of PIECE_ENDS) {
    pattern.lastIndex = sizes.minPiece;
    if (pattern.test(reach)) return pattern.lastIndex;
  }
  return reach.length;
}
