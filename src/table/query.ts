import { group } from 'd3-array';
import { columnOf, compareCells, formatCell, type Cell, type ColumnId } from './columns';
import { isScored, splitKey, type Row } from './row';
import type { SearchState, TextQuery } from './row-source';

/** A range includes its ends. An open range, or an empty text, asks only for some value. */
export type Condition = { oneOf: Cell[] } | { range: Range } | { contains: string };

export type Range = [min: number | null, max: number | null];

export type Filter = { column: ColumnId } & Condition;

export interface Sort {
  column: ColumnId;
  descending: boolean;
}

export interface TableQuery {
  filters: Filter[];
  sort: Sort | null;
  search: TextQuery | null;
}

export const EVERY_ROW: TableQuery = { filters: [], sort: null, search: null };

/** A column has one filter at most, so each of `added` replaces that of its column. */
export function withFilters(filters: Filter[], added: Filter[]): Filter[] {
  const byColumn = new Map([...filters, ...added].map((filter) => [filter.column, filter]));
  return [...byColumn.values()];
}

/** "Tokens: 512 to 1,023". */
export function describeFilter(filter: Filter): string {
  const { title, kind } = columnOf(filter.column);
  if ('oneOf' in filter) {
    const values = filter.oneOf.map((value) => (value === null ? 'none' : formatCell(value)));
    return `${title}: ${values.join(' or ')}`;
  }
  if ('contains' in filter)
    return filter.contains ? `${title} contains ${filter.contains}` : `${title}: any`;

  const style = kind === 'share' ? 'percent' : 'decimal';
  const [min, max] = filter.range.map((end) =>
    end?.toLocaleString('en-US', { style, maximumSignificantDigits: 12 }),
  );
  if (min && max) return `${title}: ${min} to ${max}`;
  return min ? `${title} ≥ ${min}` : max ? `${title} ≤ ${max}` : `${title}: any`;
}

function cellTest(condition: Condition): (cell: Cell) => boolean {
  if ('oneOf' in condition) return (cell) => condition.oneOf.includes(cell);
  if ('range' in condition) {
    const [min, max] = condition.range;
    return (cell) => typeof cell === 'number' && cell >= (min ?? cell) && cell <= (max ?? cell);
  }
  const wanted = condition.contains.toLowerCase();
  return (cell) => cell !== null && String(cell).toLowerCase().includes(wanted);
}

/** A record that is not yet scored passes a search, which reads its text, but no filter. */
export function filterRows(
  rows: readonly Row[],
  filters: Filter[],
  matches?: SearchState['matches'],
): readonly Row[] {
  if (matches) {
    const records = new Set([...matches.keys()].map((key) => splitKey(key).record));
    rows = rows.filter((row) => (isScored(row) ? matches.has(row.key) : records.has(row.key)));
  }
  for (const filter of filters) {
    const [column, passes] = [columnOf(filter.column), cellTest(filter)];
    rows = rows.filter((row) => isScored(row) && passes(column.value(row)));
  }
  return rows;
}

/**
 * Equal rows keep their order. Those without a value, then those not yet scored, come last.
 * `earlier` only saves time: an order that is nearly right takes few comparisons to mend.
 */
export function sortRows(
  rows: readonly Row[],
  { column: id, descending }: Sort,
  earlier: readonly Row[],
): Row[] {
  const column = columnOf(id);
  const byCell = group(rows.filter(isScored), (row) => column.value(row));
  const pending = rows.filter((row) => !isScored(row));
  const known = earlier.filter(isScored).map((row) => column.value(row));
  const cells = [...new Set([...known, ...byCell.keys()])]
    .filter((cell) => cell !== null)
    .sort(compareCells);
  if (descending) cells.reverse();
  return [...[...cells, null].flatMap((cell) => byCell.get(cell) ?? []), ...pending];
}
