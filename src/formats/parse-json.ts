import { messageOf } from './problem';

/** Python's `json` writes these bare, though JSON has no such values. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN/g;
/** The first alternative skips strings. An id or answer this long would lose digits as a number. */
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const MAY_HOLD_LONG_INTEGER = /": ?-?\d{16}/;

export function parseJson(text: string): unknown {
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
