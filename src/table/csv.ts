import { stringify } from 'csv-stringify/browser/esm/sync';

/** CSV in which a spreadsheet takes no text for a formula. Without `header` it continues a file. */
export function toCsv(records: Record<string, unknown>[], { header = true } = {}): string {
  // As lists, because the library would read a dot in a column's name as a path.
  const lines = records.map((record) => Object.values(record));
  if (header) lines.unshift(Object.keys(records[0] ?? {}));
  return stringify(lines, {
    // Excel reads UTF-8 only after a byte-order mark.
    bom: header,
    escape_formulas: true,
    quoted_match: /[\r\n;\t]/,
    cast: {
      boolean: String,
      number: (value) => ({ value: String(value), escape_formulas: false }),
    },
  });
}
