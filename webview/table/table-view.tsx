import { useMemo } from 'preact/hooks';
import { columnOf, formatCell, type ColumnId } from '../../src/table/columns';
import type { ColumnSummary } from '../../src/table/facets';
import { isScored, type TraceRow } from '../../src/table/row';
import { Icon, SymbolIcon, VerdictSign } from '../controls';
import { preview } from '../text/preview';
import { BESIDE, labelled, SaveButton } from './buttons';
import { exitSymbol, Name, Snippet, Strip } from './cells';
import { ColumnMenu } from './column-menu';
import { Popover } from './popover';
import { QueryBar, SortSign, turnSort } from './query-bar';
import { describeScope, save } from './scope';
import { useAnswer } from './use-answer';
import type { Listing } from './use-listing';
import { useRowWindow } from './use-row-window';

const ROW_HEIGHT = 26;
const ACTION_WIDTH = 30;
const MATCH_WIDTH = 300;
const LETTER_WIDTH = 7.2;
const WIDEST_TEXT = 190;
/** Text gives way to this before the table scrolls sideways, so that the exit stays in sight. */
const SQUEEZED_TEXT = 132;
const WIDTHS: Partial<Record<ColumnId, number>> = {
  ...{ question: 120, redundant_share: 132, correctness: 104, exit: 92, exit_correctness: 92 },
  ...{ tokens: 84, steps: 72, saved: 76, lost_answer: 120, tokens_after_settling: 116 },
};
/** These share whatever room is left. */
const STRETCHES: Partial<Record<ColumnId, number>> = { question: 4, note: 2 };

/** A column is shown unasked when its rows have at least this many different values. */
const SHOWN_FROM: Partial<Record<ColumnId, number>> = {
  ...{ id: 0, question: 0, model: 2, dataset: 2, correctness: 0, status: 2, tokens: 0 },
  ...{ redundant_share: 0, exit: 0, saved: 0, answer_changes: 0, decision: 1, note: 1 },
};

function usualColumns(summaries: ColumnSummary[]): ColumnId[] {
  return summaries.flatMap(({ id, values }) => (values >= (SHOWN_FROM[id] ?? Infinity) ? id : []));
}

function widthOf({ id, longest }: ColumnSummary): number {
  const words = columnOf(id).title.split(' ');
  const heading = 40 + LETTER_WIDTH * Math.max(...words.map(({ length }) => length));
  const contents = isFigure(id) ? 0 : 16 + LETTER_WIDTH * longest;
  return WIDTHS[id] ?? Math.round(Math.min(WIDEST_TEXT, Math.max(heading, contents)));
}

function trackOf(column: ColumnSummary) {
  const width = widthOf(column);
  const stretch = STRETCHES[column.id];
  return { least: Math.min(width, SQUEEZED_TEXT), most: stretch ? `${stretch}fr` : `${width}px` };
}

const isFigure = (id: ColumnId) => ['number', 'share'].includes(columnOf(id).kind ?? '');

interface Props {
  listing: Listing;
  /** Absent until the user has chosen. */
  chosen?: ColumnId[];
  onColumns: (columns: ColumnId[]) => void;
  onOpen: () => void;
  onSideBySide: () => void;
}

export function TableView({ listing, chosen, onColumns, onOpen, onSideBySide }: Props) {
  const { host, query, index: selected, total, moveTo } = listing;
  const summaries = useAnswer(listing, 'columns').value ?? [];
  const wanted = chosen ?? usualColumns(summaries);
  // What the rows are filtered or sorted by is always in sight.
  const inUse = new Set([...wanted, query.sort?.column, ...query.filters.map((f) => f.column)]);
  const shown = summaries.filter(({ id }) => inUse.has(id));
  const columns = shown.map(({ id }) => id);
  const toggle = (id: ColumnId) =>
    onColumns(wanted.includes(id) ? wanted.filter((each) => each !== id) : [...wanted, id]);

  const { scroller, height, rows, onKeyDown } = useRowWindow(listing, ROW_HEIGHT, onOpen);
  const tracks = [
    { least: ACTION_WIDTH, most: '0fr' },
    ...(query.search ? [{ least: MATCH_WIDTH, most: '6fr' }] : []),
    ...shown.map(trackOf),
  ];
  const layout = {
    '--tracks': tracks.map(({ least, most }) => `minmax(${least}px, ${most})`).join(' '),
    '--least-width': `${tracks.reduce((sum, { least }) => sum + least, 0)}px`,
  };
  const saveCsv = () =>
    save(listing, 'table.csv', host.table('rowsCsv', query, columns, describeScope(listing)));

  return (
    <main class="corpus-view">
      <QueryBar listing={listing} listsRows>
        <Popover label="Choose columns" class="flat" button={labelled('layout', 'Columns')}>
          {() => <ColumnMenu table={listing} checked={wanted} onChoose={toggle} />}
        </Popover>
        <SaveButton format="CSV" what="the table" disabled={total === 0} onClick={saveCsv} />
      </QueryBar>
      <div
        ref={scroller}
        class="scroller grid"
        role="grid"
        aria-label="Traces"
        aria-rowcount={total + 1}
        aria-activedescendant={selected < 0 ? undefined : `row-${selected}`}
        tabIndex={0}
        style={layout}
        data-focus-first
        onKeyDown={onKeyDown}
      >
        <div class="grid-row grid-head" role="row" aria-rowindex={1}>
          <span role="columnheader">
            <span class="unseen">Side by side</span>
          </span>
          {query.search && <span role="columnheader">Match</span>}
          {columns.map((id) => (
            <Heading key={id} {...{ listing, id }} />
          ))}
        </div>
        <div class="virtual" role="rowgroup" style={{ height: `${height}px` }}>
          {rows.map(({ index, top, entry }) => (
            <div
              key={index}
              id={`row-${index}`}
              class="grid-row"
              role="row"
              aria-rowindex={index + 2}
              aria-selected={index === selected}
              data-testid="table-row"
              style={{ top: `${top}px`, height: `${ROW_HEIGHT}px` }}
              onClick={({ target }) => {
                moveTo(index, entry);
                if ((target as Element).closest('button')) onSideBySide();
                else onOpen();
              }}
            >
              <span role="gridcell" class="row-action">
                <button class="icon-button" tabIndex={-1} aria-label={BESIDE} title={BESIDE}>
                  <Icon name="split-horizontal" />
                </button>
              </span>
              {query.search && (
                <span role="gridcell">{entry?.match && <Snippet match={entry.match} />}</span>
              )}
              {entry && isScored(entry) ? (
                <Cells row={entry} columns={columns} />
              ) : (
                <span role="gridcell" class="unscored">
                  {entry && 'Scoring…'}
                </span>
              )}
            </div>
          ))}
        </div>
      </div>
    </main>
  );
}

function Heading({ listing, id }: { listing: Listing; id: ColumnId }) {
  const { title, hint } = columnOf(id);
  const { sort } = listing.query;
  const order = sort?.descending ? 'descending' : 'ascending';
  return (
    <span
      role="columnheader"
      class={isFigure(id) ? 'figure' : undefined}
      aria-sort={sort?.column === id ? order : undefined}
    >
      <button title={hint ?? title} onClick={() => turnSort(listing, id)}>
        <span>{title}</span>
        <SortSign sort={sort} column={id} />
      </button>
    </span>
  );
}

/** Scrolling draws the table at every frame, and most of its rows have not changed. */
function Cells({ row, columns }: { row: TraceRow; columns: ColumnId[] }) {
  return useMemo(
    () => (
      <>
        {columns.map((id) => (
          <span key={id} role="gridcell" class={isFigure(id) ? 'figure' : undefined}>
            <CellContents row={row} id={id} />
          </span>
        ))}
      </>
    ),
    [row, JSON.stringify(columns)],
  );
}

function CellContents({ row, id }: { row: TraceRow; id: ColumnId }) {
  const column = columnOf(id);
  const text = formatCell(column.value(row), column.kind, column.estimated?.(row));
  const symbol = id === 'exit' && exitSymbol(row);
  if (id === 'id' || id === 'model' || id === 'file') return <Name text={text} />;
  return (
    <>
      {id === 'redundant_share' && <Strip row={row} />}
      {id === 'correctness' && (
        <span class="sign" aria-hidden="true">
          <VerdictSign verdict={row.verdict} />
        </span>
      )}
      {symbol && <SymbolIcon symbol={symbol} />}
      <span class="clipped" title={isFigure(id) ? undefined : text}>
        {id === 'question' ? preview(text) : text}
      </span>
    </>
  );
}
