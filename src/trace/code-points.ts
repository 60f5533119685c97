const SURROGATE_PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/;
const SURROGATE_PAIRS = new RegExp(SURROGATE_PAIR, 'g');

export function codePointLength(text: string): number {
  return text.length - (text.match(SURROGATE_PAIRS)?.length ?? 0);
}

/** Counts the code points of a stream whose chunks may end inside one. */
export class CodePointCounter {
  count = 0;
  private lastUnit = '';

  add(chunk: string): void {
    const completesPair = SURROGATE_PAIR.test(this.lastUnit + chunk.slice(0, 1));
    this.count += codePointLength(chunk) - Number(completesPair);
    this.lastUnit = chunk.slice(-1) || this.lastUnit;
  }
}

/** The string index after `count` code points, or the text's length if it has fewer. */
export function indexAfterCodePoints(text: string, count: number): number {
  const reach = text.slice(0, 2 * count);
  let index = count;
  if (SURROGATE_PAIR.test(reach)) {
    for (const pair of reach.matchAll(SURROGATE_PAIRS)) {
      if (pair.index >= index) break;
      index++;
    }
  }
  return Math.min(index, text.length);
}

/** The text on one line, cut to `limit` code points. */
export function excerpt(text: string, limit: number): string {
  const line = text
    .slice(0, 8 * limit)
    .replace(/\s+/g, ' ')
    .trim();
  const end = indexAfterCodePoints(line, limit);
  return end < line.length ? `${line.slice(0, end).trimEnd()}…` : line;
}
