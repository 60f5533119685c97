import { CsvError, parse, type Options } from 'csv-parse/sync';
import type { Header } from './header';

export interface Row {
  cells: string[];
  /** The index after its line end. */
  end: number;
}

export interface Rows {
  rows: Row[];
  /** What is wrong with the row after these. */
  fault?: 'unclosed quote' | 'quote inside a cell' | 'text after a quote';
}

/** Rows up to the first fault. Cells are Latin-1: each character is one byte of the file. */
export function parseRows(bytes: Buffer, header: Header, options: Options = {}): Rows {
  const rows: Row[] = [];
  try {
    parse(bytes, {
      encoding: 'latin1',
      delimiter: header.delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      ltrim: header.padded,
      on_record(cells: string[], { bytes: end }) {
        rows.push({ cells, end });
        return null;
      },
      ...options,
    });
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_QUOTE_NOT_CLOSED') return { rows, fault: 'unclosed quote' };
    const isInside = error.code === 'INVALID_OPENING_QUOTE';
    return { rows, fault: isInside ? 'quote inside a cell' : 'text after a quote' };
  }
}
