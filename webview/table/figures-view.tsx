import type { ComponentChildren } from 'preact';
import { Notice } from '../controls';
import { QueryBar } from './query-bar';
import { isNarrowed, type Listing } from './use-listing';

const MOST_METHODS = 3;

interface Props {
  listing: Listing;
  error?: string;
  /** No scored trace passes the query. */
  isEmpty?: boolean;
  children: ComponentChildren;
}

/** The frame of a view that sums up the traces that pass the query. */
export function FiguresView({ listing, error, isEmpty, children }: Props) {
  const isOver = listing.source.done && isNarrowed(listing.query);
  return (
    <main class="corpus-view">
      <QueryBar listing={listing} />
      <div class="figures">
        {error ? (
          <Notice kind="error" title={error} />
        ) : isEmpty && isOver ? (
          <Notice kind="info" title="No trace passes the search and the filters" />
        ) : isEmpty || !children ? (
          <Notice kind="loading" title="Counting…" />
        ) : (
          children
        )}
      </div>
    </main>
  );
}

export function Methods({ methods }: { methods: string[] }) {
  const more = methods.length - MOST_METHODS;
  const lines = [...methods.slice(0, MOST_METHODS), ...(more > 0 ? [`and ${more} more`] : [])];
  return lines.map((line) => <p class="card-note">{line}</p>);
}
