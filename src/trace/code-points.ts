const SURROGATE_PAIRS = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

export function codePointLength(text: string): number {
  return text.length - (text.match(SURROGATE_PAIRS)?.length ?? 0);
}

/** The string index after `count` code points, or the text's length if it has fewer. */
export function indexAfterCodePoints(text: string, count: number): number {
  let index = count;
  for (const pair of text.slice(0, 2 * count).matchAll(SURROGATE_PAIRS)) {
    if (pair.index >= index) break;
    index++;
  }
  return Math.min(index, text.length);
}

/** The text on one line, cut to `limit` code points. */
export function excerpt(text: string, limit: number): string {
  const line = text.slice(0, 8 * limit).replace(/\s+/g, ' ').trim();
  const end = indexAfterCodePoints(line, limit);
  return end < line.length ? `${line.slice(0, end).trimEnd()}…` : line;
}
