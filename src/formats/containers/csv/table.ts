import { decodeText, type Bytes } from '../../bytes';
import { counted } from '../../../trace/wording';
import { MAX_COLUMNS, MAX_RECORD_BYTES, tooLarge, tooMany } from '../../limits';
import { oversized, type Split } from '../container';
import { findHeader, HEADER_LINES, type Header } from './header';
import { parseRows, type Row, type Rows } from './rows';
import { TableText } from './table-text';

/** Small, so that the first rows come at once. */
const WINDOW_BYTES = 64 * 1024;

export async function* splitTable(bytes: Bytes): AsyncGenerator<Split> {
  const text = new TableText(bytes);
  const lines = (await text.window(16 * WINDOW_BYTES)).toString().split('\n', HEADER_LINES);
  if (lines.every((line) => !line.trim())) return;
  const header = findHeader(lines);
  if (!header) throw new Error('it has no header; its first row must name the columns');
  for (let index = 0; index < header.index; index++) await text.skipLine();
  yield* new Table(text, header).records();
}

class Table {
  private names: string[] = [];
  private headerCells: string[] = [];

  constructor(
    private readonly text: TableText,
    private readonly header: Header,
  ) {}

  async *records(): AsyncGenerator<Split> {
    const { text } = this;
    await this.readNames();
    while (await text.hasMore()) {
      const { rows, fault } = await this.nextRows();
      const read = rows.length > 0 ? rows : await this.rowWithLooseQuotes(fault);
      let passed = 0;
      for (const { cells, end } of read) {
        const record = this.recordOf(cells, text.line);
        text.skip(end - passed);
        passed = end;
        if (record) yield record;
      }
      if (read.length > 0) continue;

      const { line } = text;
      await this.skipBrokenRow();
      const cause =
        fault === 'text after a quote'
          ? 'a quote is not closed, or one inside a cell is not doubled'
          : `a quote is not closed, or ${tooLarge('the row', MAX_RECORD_BYTES)}`;
      const skipped = text.line - line > 1 ? `; lines ${line} to ${text.line - 1} are skipped` : '';
      yield { problem: { line, message: cause + skipped } };
    }
  }

  private async readNames(): Promise<void> {
    const [row] = (await this.nextRows({ to: 1, relax_quotes: true })).rows;
    if (!row) throw new Error('a quote in its header is not closed');
    if (row.cells.length > MAX_COLUMNS) throw new Error(tooMany('columns', MAX_COLUMNS));
    this.text.skip(row.end);
    this.headerCells = row.cells;
    const counts = new Map<string, number>();
    this.names = row.cells.map((cell, index) => {
      const name = decodeText(Buffer.from(cell, 'latin1')).trim() || `column ${index + 1}`;
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return Buffer.from(count > 1 ? `${name} (${count})` : name).toString('latin1');
    });
  }

  /** At least one row, unless the next is at fault. */
  private async nextRows(options: { to?: number; relax_quotes?: boolean } = {}): Promise<Rows> {
    for (let size = WINDOW_BYTES; ; size *= 4) {
      const window = await this.text.window(size);
      const parsed = parseRows(window, this.header, options);
      const needsMore = window.length === 0 || parsed.fault === 'unclosed quote';
      if (!needsMore || parsed.rows.length >= (options.to ?? 1) || this.text.endsWithin(size))
        return parsed;
      if (size >= MAX_RECORD_BYTES) return { rows: parsed.rows, fault: 'unclosed quote' };
    }
  }

  /** A writer that only joins cells leaves their quotes as they are. */
  private async rowWithLooseQuotes(fault: Rows['fault']): Promise<Row[]> {
    const [row] =
      fault === 'quote inside a cell'
        ? (await this.nextRows({ to: 1, relax_quotes: true })).rows
        : parseRows(this.text.firstLine(), this.header, { relax_quotes: true }).rows;
    return row && (fault === 'quote inside a cell' || this.fits(row)) ? [row] : [];
  }

  /** A line of a broken cell may have as many commas as a row, so it takes two rows to go on. */
  private async skipBrokenRow(): Promise<void> {
    for (;;) {
      await this.text.skipLine();
      if (!(await this.text.hasMore())) return;
      const { rows, fault } = await this.nextRows({ to: 2 });
      const [first, second] = rows;
      if (!first || !this.fits(first)) continue;
      if (second ? this.fits(second) || isEmpty(second.cells) : !fault) return;
    }
  }

  private fits({ cells }: Row): boolean {
    return cells.length === this.names.length;
  }

  private recordOf(cells: string[], line: number): Split | undefined {
    const { names, headerCells } = this;
    // Files that were joined repeat their header.
    if (isEmpty(cells) || cells.every((cell, index) => cell === headerCells[index])) return;
    if (!isEmpty(cells.slice(names.length)) || !isEmpty(headerCells.slice(cells.length))) {
      const message = `the row has ${counted(cells.length, 'cell')}, but the header has ${names.length}`;
      return { problem: { line, message } };
    }
    const entries = names
      .map((name, index) => [name, cells[index] ?? ''] as const)
      .filter(([, cell], index) => cell || headerCells[index]);
    const json = Buffer.from(JSON.stringify(Object.fromEntries(entries)), 'latin1');
    return json.length > MAX_RECORD_BYTES ? oversized(line) : { line, json };
  }
}

function isEmpty(cells: string[]): boolean {
  return cells.every((cell) => !/[^ \t\n]/.test(cell));
}
