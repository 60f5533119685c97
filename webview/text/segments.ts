import { firstBalancedBraces } from '../../src/answers/braces';
import { imageAt } from './image-address';

/** A piece of trace text. `source` is the piece as the model wrote it. */
export type Segment = { source: string; bold: boolean } & (
  | { kind: 'text' }
  | { kind: 'image'; address: string; alt: string }
  | { kind: 'code'; content: string; block: boolean }
  | { kind: 'maths'; content: string; block: boolean }
);

const OPENERS =
  /`{3,}|~{3,}|`|!\[|<img\s|\$\$|\$|\\\(|\\\[|\\begin\{[a-z]{1,12}\*?\}|\\boxed\{|\\\\|\\\$|\*\*|^#{1,6} |\n/gm;
const CLOSERS = new Map([
  ['\\(', '\\)'],
  ['\\[', '\\]'],
]);
const LONGEST_BOX = 300;
const FENCE = /`{3,}|~{3,}/;
/** What may follow a fence on its line. */
const LANGUAGE = /[\w+#.-]{0,30}[ \t\r]{0,8}\n/y;

/** Whether the text between two dollar signs is a formula, and not what lies between two prices. */
function isFormula(content: string, next: string): boolean {
  const endsInSpace = /\s/.test(content.slice(-1));
  if (content.trim() === '' || content.includes('\n\n') || /\d/.test(next)) return false;
  if (/^\d/.test(content) && endsInSpace) return false;
  if (/\\[a-z]|[\^_]/i.test(content)) return true;
  const hasProse = /\S ([a-z]{4,}|and|or|for|per|the|to|is|in)\b|[\u3000-\u9fff]/i.test(content);
  return !hasProse && /^\s/.test(content) === endsInSpace;
}

/** `indexOf` for a reader that only moves forward: many openers with no closer cost one scan. */
function forwardSearch(text: string) {
  const found = new Map<string, number>();
  return (needle: string, from: number): number => {
    let index = found.get(needle) ?? -1;
    if (index < from) {
      index = text.indexOf(needle, from);
      while (needle === '$' && text[index - 1] === '\\') index = text.indexOf(needle, index + 1);
      if (index < 0) index = Infinity;
      found.set(needle, index);
    }
    return index;
  };
}

/**
 * Finds formulas, code, images, bold text and headings. Full Markdown would read `2*3*4` as emphasis and
 * renumber lists, changing what the model wrote. `startsInCode`: the text continues a code block.
 */
export function segments(text: string, startsInCode = false): Segment[] {
  const find = forwardSearch(text);
  const result: Segment[] = [];
  let done = 0;
  let bold: 'stars' | 'heading' | null = null;

  const flushTo = (index: number, skip = 0) => {
    if (index > done) result.push({ kind: 'text', source: text.slice(done, index), bold: !!bold });
    done = index + skip;
  };

  function codeBlock(start: number, inner: number, close: number, fence: string): Segment {
    const content = text.slice(inner, close).trimEnd();
    const source = text.slice(start, close + fence.length);
    return { kind: 'code', content, source, block: true, bold: false };
  }

  function fenced(fence: string, start: number): Segment | null {
    LANGUAGE.lastIndex = start + fence.length;
    const language = LANGUAGE.exec(text)?.[0] ?? '';
    const beginsLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, start - 16), start));
    if (fence.startsWith('~') && !(beginsLine && language)) return null;
    const inner = start + fence.length + language.length;
    const close = find(fence, inner);
    // A block that was cut short runs to the end.
    if (close === Infinity && !(language && (beginsLine || language.trim()))) return null;
    return codeBlock(start, inner, close, fence);
  }

  function enclosed(opener: string, start: number): Segment | null {
    if (FENCE.test(opener)) return fenced(opener, start);
    if (opener === '![' || opener.startsWith('<img')) {
      const image = imageAt(text, start);
      return image && { kind: 'image', ...image, bold: false };
    }
    const inner = start + opener.length;
    const until = (end: number, kind: 'code' | 'maths', content: string, block = false) => ({
      kind,
      content,
      block,
      source: text.slice(start, end),
      bold: !!bold,
    });
    if (opener === '\\boxed{') {
      const braces = firstBalancedBraces(text.slice(start, start + LONGEST_BOX));
      const end = start + (braces?.close ?? 0) + 1;
      return braces && until(end, 'maths', text.slice(start, end));
    }
    const closer = CLOSERS.get(opener) ?? opener.replace('\\begin', '\\end');
    const close = find(closer, inner);
    if (close === Infinity) return null;
    const end = close + closer.length;
    if (opener === '`' && close > find('\n', inner)) return null;
    const content = text.slice(inner, close);
    if (opener === '`') return content ? until(end, 'code', content) : null;
    if (opener === '$' && !isFormula(content, text.charAt(end))) return null;
    if (opener.startsWith('\\begin')) return until(end, 'maths', text.slice(start, end), true);
    return until(end, 'maths', content, opener === '$$' || opener === '\\[');
  }

  if (startsInCode) {
    const closer = FENCE.exec(text);
    const rest = codeBlock(0, 0, closer?.index ?? Infinity, closer?.[0] ?? '');
    result.push(rest);
    done = rest.source.length;
  }
  for (const { 0: opener, index } of text.matchAll(OPENERS)) {
    if (index < done || opener === '\\\\') continue;
    if (opener === '\\$') {
      flushTo(index, 1);
    } else if (opener === '\n') {
      if (bold) flushTo(index);
      bold = null;
    } else if (opener.startsWith('#')) {
      flushTo(index, opener.length);
      bold = 'heading';
    } else if (opener === '**') {
      const isPower = /[\w)]/.test(text.charAt(index - 1)) || text[index + 2] === ' ';
      const opens = !isPower && find('**', index + 2) < find('\n', index);
      if (bold !== 'stars' && !opens) continue;
      flushTo(index, 2);
      bold = bold === 'stars' ? null : 'stars';
    } else {
      const segment = enclosed(opener, index);
      if (!segment) continue;
      flushTo(index, segment.source.length);
      result.push(segment);
    }
  }
  flushTo(text.length);
  return result;
}
