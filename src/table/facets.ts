import { extent, rollups } from 'd3-array';
import {
  columnOf,
  COLUMNS,
  compareCells,
  fieldColumn,
  type Cell,
  type ColumnId,
  type ColumnKind,
} from './columns';
import type { TraceRow } from './row';

const MOST_FIELDS = 200;
const MOST_CHOICES = 200;
/** A field with more values than this is filtered by a range or by a part of its text. */
const FEW_VALUES = 12;

export interface ColumnSummary {
  id: ColumnId;
  /** How many different values the rows have, counted no further than just past `MOST_CHOICES`. */
  values: number;
  /** The length of the longest of those. */
  longest: number;
}

/** What one column holds, for choosing a filter. */
export interface Facet {
  kind: ColumnKind;
  choices: { value: Cell; count: number }[];
  least: number | null;
  most: number | null;
}

/** The built-in columns, then the records' own fields. */
export function summariseColumns(rows: TraceRow[]): ColumnSummary[] {
  const paths = new Set<string>();
  for (const { fields } of rows) {
    for (const path in fields) if (paths.size < MOST_FIELDS) paths.add(path);
  }
  // It has a built-in column.
  paths.delete('dataset');

  const ids = [...(Object.keys(COLUMNS) as ColumnId[]), ...[...paths].map(fieldColumn)];
  return ids.map((id) => {
    const column = columnOf(id);
    const values = new Set<Cell>();
    for (const row of rows) {
      const cell = column.value(row);
      if (cell !== null && values.add(cell).size > MOST_CHOICES) break;
    }
    const longest = Math.max(0, ...[...values].map((value) => String(value).length));
    return { id, values: values.size, longest };
  });
}

/** Whether a column parts the traces into groups that could be compared. */
export function isGrouping({ id, values }: ColumnSummary): boolean {
  const isOwnField = columnOf(id).kind === undefined;
  const most = id === 'model' || id === 'file' ? MOST_CHOICES : isOwnField ? FEW_VALUES : 0;
  return values > 1 && values <= most;
}

export function facetOf(rows: TraceRow[], id: ColumnId): Facet {
  const column = columnOf(id);
  const counts = rollups(
    rows,
    ({ length }) => length,
    (row) => column.value(row),
  );
  const values = counts.map(([value]) => value).filter((value) => value !== null);
  const numbers = values.filter((value) => typeof value === 'number');
  const [least = null, most = null] = extent(numbers);

  const ofMany = numbers.length === values.length ? 'number' : 'text';
  const suited = column.kind ?? (values.length > FEW_VALUES ? ofMany : 'choice');
  const kind = suited === 'choice' && values.length > MOST_CHOICES ? 'text' : suited;
  const choices = (kind === 'choice' ? counts : [])
    .map(([value, count]) => ({ value, count }))
    .sort((a, b) => compareCells(a.value, b.value));
  return { kind, choices, least, most };
}
