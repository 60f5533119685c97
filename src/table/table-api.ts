import type { PendingRow, TraceRow } from './row';
import type { RowSource } from './row-source';

export interface TablePage {
  total: number;
  rows: (TraceRow | PendingRow)[];
}

/** The viewer's questions about the whole table, answered beside the rows. */
export function createTableApi(source: RowSource) {
  return {
    page(start: number, count: number): TablePage {
      const all = source.rows();
      const rows = all.slice(start, start + count);
      source.want(rows.map(({ key }) => key));
      return { total: all.length, rows };
    },
  };
}

export type TableApi = ReturnType<typeof createTableApi>;
