import { columnOf, type ColumnId } from './columns';
import {
  compare,
  differingQuestions,
  pairedQuestionsCsv,
  type MeasureId,
  type Sides,
} from './comparison';
import { toCsv } from './csv';
import { facetOf, summariseColumns } from './facets';
import { overviewOf } from './overview';
import { EVERY_ROW, filterRows, sortRows, type TableQuery } from './query';
import { isScored, splitKey, type Row, type TraceKey, type TraceRow } from './row';
import type { RowSource, SearchState, TextMatch } from './row-source';

/** A row, with its first match while there is a search. */
export type Entry = Row & { match?: TextMatch };

export interface TablePage {
  total: number;
  rows: Entry[];
}

/** How a query stands, and where one trace is in it. */
export interface Standing {
  total: number;
  /** The rows without the query, and how many of those are not yet scored. */
  all: number;
  pending: number;
  search: Omit<SearchState, 'matches'> | null;
  /** The trace's place among the query's rows, or -1. */
  index: number;
  /** Whether the trace has a row at all, or may yet get one from a record already found. */
  exists: boolean;
}

const MOST_SIBLINGS = 200;

/** The viewer's questions about the whole table, answered beside the rows. */
export function createTableApi(source: RowSource) {
  let last: { all: readonly Row[]; asked: string; rows: readonly Row[] } | undefined;

  /** Scrolling asks the same query again and again, so the last answer is kept. */
  function run(query: TableQuery) {
    const all = source.rows();
    const search = source.search(query.search);
    const asked = JSON.stringify([query, search?.matches.size]);
    if (last?.all !== all || last.asked !== asked) {
      const passed = filterRows(all, query.filters, search?.matches);
      last = {
        all,
        asked,
        rows: query.sort ? sortRows(passed, query.sort, last?.rows ?? []) : passed,
      };
    }
    return { ...last, search };
  }

  const scored = (query?: TableQuery) => (query ? run(query).rows : source.rows()).filter(isScored);

  return {
    page(start: number, count: number, query = EVERY_ROW): TablePage {
      const { rows, search } = run(query);
      const shown = rows.slice(start, start + count);
      source.want(shown.map(({ key }) => key));
      const matched = (row: Row): Entry => ({ ...row, match: search?.matches.get(row.key) });
      return { total: rows.length, rows: search ? shown.map(matched) : shown };
    },

    standing(key: TraceKey, query: TableQuery): Standing {
      const { all, rows, search } = run(query);
      const { record } = splitKey(key);
      const holds = (row: Row) => row.key === (isScored(row) ? key : record);
      return {
        total: rows.length,
        all: all.length,
        pending: all.length - scored().length,
        search: search && { progress: search.progress, done: search.done, error: search.error },
        index: rows.findIndex(holds),
        exists: all.some(holds),
      };
    },

    columns: () => summariseColumns(scored()),

    facet: (column: ColumnId) => facetOf(scored(), column),

    /** The traces of this trace's question, with itself; null until it has been scored. */
    siblings(key: TraceKey, other: TraceKey | null): TraceRow[] | null {
      const rows = scored();
      const own = rows.find((row) => row.key === key);
      if (!own) {
        source.want([key]);
        return null;
      }
      if (own.questionKey === null) return [own];
      return rows
        .filter(({ questionKey }) => questionKey === own.questionKey)
        .filter((row, index) => index < MOST_SIBLINGS || row === own || row.key === other);
    },

    overview: (query: TableQuery) => overviewOf(scored(query)),

    compare: (query: TableQuery, sides: Sides) => compare(scored(query), sides),

    differing: (query: TableQuery, sides: Sides, measure: MeasureId) =>
      differingQuestions(scored(query), sides, measure),

    questionsCsv: (query: TableQuery, sides: Sides, scope: string) =>
      pairedQuestionsCsv(scored(query), sides, scope),

    /** `scope` says which traces these are. */
    rowsCsv(query: TableQuery, ids: ColumnId[], scope: string): string {
      const { rows, search } = run(query);
      const columns = ids.map((id) => [id, columnOf(id)] as const);
      return toCsv(
        rows.filter(isScored).map((row) => {
          const line: Record<string, unknown> = { id: row.id };
          for (const [id, column] of columns) {
            line[id] = column.value(row);
            if (column.estimated) line[`${id}_estimated`] = column.estimated(row);
          }
          const snippet = search?.matches.get(row.key)?.snippet;
          if (snippet) line.match = snippet.before + snippet.match + snippet.after;
          return { ...line, scope, method: row.method };
        }),
      );
    },
  };
}

export type TableApi = ReturnType<typeof createTableApi>;
