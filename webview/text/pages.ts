import { indexAfterCodePoints } from '../../src/trace/code-points';
import { LONGEST_FORMULA } from './maths';
import type { Segment } from './segments';

/** As much as is laid out at once, in characters of plain text. It holds any whole code block. */
const PAGE_COST = 50_000;
const ELEMENT_COST = 40;
const FORMULA_COST_PER_CHARACTER = 10;

function costOf(segment: Segment): number {
  if (segment.kind === 'image') return 10 * ELEMENT_COST;
  const isTypeset = segment.kind === 'maths' && segment.content.length <= LONGEST_FORMULA;
  return ELEMENT_COST + segment.source.length * (isTypeset ? FORMULA_COST_PER_CHARACTER : 1);
}

/** A segment that is longer than a page, in pieces that are shown as written. */
function* pieces(segment: Segment): Generator<Segment, void, void> {
  if (segment.kind === 'image' || segment.source.length <= PAGE_COST) return yield segment;
  let rest = segment.kind === 'code' ? segment.content : segment.source;
  while (rest) {
    const limit = indexAfterCodePoints(rest, PAGE_COST);
    const lineEnd = rest.lastIndexOf('\n', limit) + 1;
    const source = rest.slice(0, limit < rest.length && lineEnd > limit / 2 ? lineEnd : limit);
    rest = rest.slice(source.length);
    yield segment.kind === 'text'
      ? { ...segment, source }
      : { kind: 'code', source, content: source, block: true, bold: false };
  }
}

/** Groups a text's segments so that no group holds up the page. Nearly every text is one group. */
export function pages(segments: Segment[]): Segment[][] {
  const result: Segment[][] = [];
  let cost = Infinity;
  for (const piece of segments.flatMap((segment) => [...pieces(segment)])) {
    if (cost >= PAGE_COST) {
      result.push([]);
      cost = 0;
    }
    result.at(-1)?.push(piece);
    cost += costOf(piece);
  }
  return result;
}
