import { codePointLength } from '../../src/trace/code-points';
import { FenceFinder } from '../../src/trace/fences';

/**
 * Tells whether an offset lies in the body of a code block. A cut, or steps that the record
 * brought, may divide a block, whose second half is then still code.
 */
export function insideCode(reasoning: string): (offset: number) => boolean {
  const finder = new FenceFinder();
  const spans: { start: number; end: number }[] = [];
  let start = 0;
  for (const { text, code } of [...finder.push(reasoning), ...finder.finish()]) {
    const end = start + codePointLength(text);
    if (code) spans.push({ start, end: start + codePointLength(text.trimEnd()) });
    start = end;
  }
  return (offset) => spans.some(({ start, end }) => start <= offset && offset < end);
}
