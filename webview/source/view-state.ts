import type { ViewerSelection } from '../../src/engine/viewer-api';
import type { ColumnId } from '../../src/table/columns';
import { EVERY_ROW, type TableQuery } from '../../src/table/query';
import type { TraceKey } from '../../src/table/row';
import type { ComparisonChoice } from '../compare/compare-view';

export const VIEWS = {
  trace: { title: 'Trace', icon: 'pulse' },
  table: { title: 'Table', icon: 'table' },
  overview: { title: 'Overview', icon: 'graph' },
  compare: { title: 'Compare', icon: 'git-compare' },
};

export type View = keyof typeof VIEWS;

/** What the user has chosen in one source. */
export interface ViewState extends ViewerSelection {
  sourceName: string;
  view: View;
  /** Two traces that cover the view. Without `left` it is the selected one. */
  pair: { left?: TraceKey; right?: TraceKey } | null;
  query: TableQuery;
  /** The overview's query, for as long as `query` is what a click on the overview made of it. */
  undrilled?: TableQuery;
  columns?: ColumnId[];
  comparison: ComparisonChoice;
}

export function firstState(sourceName: string, remembered?: ViewState): ViewState {
  return {
    ...{ sourceName, trace: 0, thresholds: {}, view: 'trace', pair: null },
    ...{ query: EVERY_ROW, comparison: {} },
    ...(remembered?.sourceName === sourceName && remembered),
  };
}
