import { codePointLength, indexAfterCodePoints } from './code-points';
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

const BLANK_LINE = /\n[^\S\n]*\n/;
/** Where a piece may end, best first: a line, a sentence, a clause, a word. */
const PIECE_ENDS = [
  /\n/g,
  /[.?!]["')\]]?(?=\s)|[。？！।။។][”’」）]?(?=[^”’」）])/g,
  /[,;:](?=\s)|[，；：、]/g,
  /\s/g,
];

/** Cuts a stream into paragraphs. The result does not depend on how the stream is split. */
export class ParagraphCutter {
  private unread = '';
  private offset = 0;
  private endedAt = 0;
  /** Set while inside a paragraph that is being cut into pieces. */
  private cutting: { sizes: Sizes; separator: string } | null = null;

  push(text: string): Paragraph[] {
    this.unread += text;
    return this.cut(false);
  }

  finish(): Paragraph[] {
    return this.cut(true);
  }

  private cut(finished: boolean): Paragraph[] {
    const paragraphs: Paragraph[] = [];
    for (;;) {
      this.skipSpace();
      if (!this.unread) return paragraphs;
      const blank = BLANK_LINE.exec(this.unread);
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

  /** Takes the first piece of `text` if it has grown too long. */
  private takePiece(text: string): Paragraph | null {
    if (!this.cutting && text.length <= UNSPACED.longest) return null;
    const sizes = this.cutting?.sizes ?? sizesFor(text);
    const limit = this.cutting ? sizes.maxPiece : sizes.longest;
    const limitIndex = indexAfterCodePoints(text, limit);
    if (limitIndex === text.length) return null;

    const knownTooLongAt = this.offset + limit + text.slice(limitIndex).search(/\S/) + 1;
    const piece = this.take(text.slice(0, pieceEnd(text, sizes)).trimEnd(), knownTooLongAt);
    this.cutting = { sizes, separator: this.skipSpace() };
    return piece;
  }

  private take(text: string, endedAt: number): Paragraph {
    const start = this.offset;
    this.unread = this.unread.slice(text.length);
    this.offset += codePointLength(text);
    this.endedAt = Math.max(this.endedAt, endedAt);
    const separator = this.cutting?.separator ?? '\n\n';
    return { text, separator, start, end: this.offset, endedAt: this.endedAt };
  }

  private skipSpace(): string {
    const rest = this.unread.trimStart();
    const space = this.unread.slice(0, this.unread.length - rest.length);
    this.offset += space.length;
    this.unread = rest;
    return space;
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
