import { messageOf } from './problem';

/** Python's `json` writes these bare, though JSON has no such values. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/g;
/** The first alternative skips strings. An id or answer this long would lose digits as a number. */
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"?|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const MAY_HOLD_LONG_INTEGER = /": ?-?\d{16}/;

/** Real records nest about ten deep. */
const MAX_DEPTH = 200;

const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

export function parseJson(text: string): unknown {
  if (nestsTooDeep(text)) throw new Error(`it is nested more than ${MAX_DEPTH} levels deep`);
  const exact = MAY_HOLD_LONG_INTEGER.test(text)
    ? text.replace(STRING_OR_LONG_INTEGER, (match) =>
        match[0] === '"' || Number.isSafeInteger(Number(match)) ? match : `"${match}"`,
      )
    : text;
  try {
    return JSON.parse(exact);
  } catch (error) {
    try {
      return JSON.parse(
        exact.replace(STRING_OR_NON_FINITE, (match) => (match[0] === '"' ? match : 'null')),
      );
    } catch {
      throw new Error(`invalid JSON (${messageOf(error)})`, { cause: error });
    }
  }
}

function nestsTooDeep(text: string): boolean {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if ((code === OPEN_ARRAY || code === OPEN_OBJECT) && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

function endOfString(text: string, start: number): number {
  for (let at = start; (at = text.indexOf('"', at + 1)) >= 0;) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
