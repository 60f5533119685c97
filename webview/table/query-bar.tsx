import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { columnOf, type ColumnId } from '../../src/table/columns';
import { describeFilter, EVERY_ROW, withFilters, type Sort } from '../../src/table/query';
import { counted, percent } from '../../src/trace/wording';
import { Icon, IconButton } from '../controls';
import { labelled } from './buttons';
import { ColumnMenu } from './column-menu';
import { FilterEditor, setCondition } from './filter-editor';
import { Popover } from './popover';
import { describeCoverage } from './scope';
import { SearchBox } from './search-box';
import { isNarrowed, type Listing } from './use-listing';

/** Figures start with the largest and text with "a"; a third turn gives the file's order. */
export function turnSort({ query, setQuery }: Listing, column: ColumnId): void {
  const { kind } = columnOf(column);
  const first = kind === 'number' || kind === 'share' || column === 'lost_answer';
  let sort: Sort | null = { column, descending: first };
  if (query.sort?.column === column)
    sort = query.sort.descending === first ? { column, descending: !first } : null;
  setQuery({ ...query, sort });
}

export function SortSign({ sort, column }: { sort: Sort | null; column: ColumnId }) {
  return sort?.column === column && <Icon name={sort.descending ? 'arrow-down' : 'arrow-up'} />;
}

interface Props {
  listing: Listing;
  /** Rows are listed below, in an order; without, there are figures about them. */
  listsRows?: boolean;
  /** The view's own buttons. */
  children?: ComponentChildren;
}

/** The search, the filters and the order, which every view of the source shares. */
export function QueryBar({ listing, listsRows = false, children }: Props) {
  const { query, setQuery } = listing;
  const sort = listsRows ? query.sort : null;
  const covers = !listsRows
    ? 'The figures cover'
    : query.filters.length > 0
      ? 'The filters cover'
      : sort && 'The order covers';
  const bar = useRef<HTMLDivElement>(null);
  /** A chip takes the keyboard's focus with it. */
  const removing = (remove: () => void) => () => {
    bar.current?.querySelector<HTMLElement>('.add-filter')?.focus();
    remove();
  };

  return (
    <div ref={bar} class="query-bar">
      <div class="query-controls">
        <SearchBox listing={listing} />
        <Popover label="Add a filter" class="flat add-filter" button={labelled('filter', 'Filter')}>
          {(close) => <NewFilter listing={listing} onDone={close} />}
        </Popover>
        {listsRows && (
          <Popover label="Sort" class="flat" button={labelled('sort-precedence', 'Sort')}>
            {(close) => (
              <ColumnMenu
                table={listing}
                mark={(column) => <SortSign {...{ sort, column }} />}
                onChoose={(column) => {
                  turnSort(listing, column);
                  close();
                }}
              />
            )}
          </Popover>
        )}
        {children && <span class="view-actions">{children}</span>}
      </div>
      <div class="filter-chips">
        {query.filters.map((filter) => {
          const { column } = filter;
          const words = describeFilter(filter);
          return (
            <span key={column} class="filter-chip" data-testid="filter-chip">
              <Popover label={`Change the filter ${words}`} class="clipped" button={words}>
                {(close) => <FilterEditor {...{ listing, column }} onDone={close} />}
              </Popover>
              <IconButton
                icon="close"
                label={`Remove the filter ${words}`}
                onClick={removing(() => setCondition(listing, column, null))}
              />
            </span>
          );
        })}
        {sort && (
          <span class="filter-chip">
            <button
              class="clipped"
              title="Reverse the order"
              onClick={() =>
                setQuery({ ...query, sort: { ...sort, descending: !sort.descending } })
              }
            >
              <SortSign sort={sort} column={sort.column} /> {columnOf(sort.column).title}
            </button>
            <IconButton
              icon="close"
              label="Return to the file's order"
              onClick={removing(() => setQuery({ ...query, sort: null }))}
            />
          </span>
        )}
        {query.filters.length > 1 && (
          <button class="link" onClick={removing(() => setQuery(EVERY_ROW))}>
            Clear all
          </button>
        )}
      </div>
      <QueryStatus listing={listing} covers={covers} />
    </div>
  );
}

function NewFilter({ listing, onDone }: { listing: Listing; onDone: () => void }) {
  const [column, setColumn] = useState<ColumnId | null>(null);
  if (column) return <FilterEditor {...{ listing, column, onDone }} />;
  const choose = (chosen: ColumnId) => {
    if (chosen !== 'lost_answer') return setColumn(chosen);
    setCondition(listing, chosen, { oneOf: [true] });
    onDone();
  };
  return <ColumnMenu table={listing} onChoose={choose} />;
}

/** `covers` names what, if anything, depends on the rows' scores. */
function QueryStatus({ listing, covers }: { listing: Listing; covers: string | null }) {
  const { query, setQuery, standing } = listing;
  const search = standing?.search;
  const error = listing.error ?? search?.error;
  if (error) {
    return (
      <p class="query-status fault" role="alert">
        {error}
      </p>
    );
  }

  const lookInIds = (contains: string) =>
    setQuery({
      ...query,
      search: null,
      filters: withFilters(query.filters, [{ column: 'id', contains }]),
    });
  const unfound = search?.done && standing?.total === 0 && !query.search?.regex && query.search;
  return (
    <p class="query-status" role="status" data-testid="query-status">
      {standing && isNarrowed(query) && (
        <span>
          {standing.total.toLocaleString('en-US')} of {counted(standing.all, 'trace')}
        </span>
      )}
      {search && !search.done && <span>Searching, {percent(search.progress)}</span>}
      {covers && !listing.source.done && <span>{describeCoverage(listing, covers)}</span>}
      {unfound && (
        <button class="link" onClick={() => lookInIds(unfound.text)}>
          Look in the ids instead
        </button>
      )}
    </p>
  );
}
