import { Icon, IconButton } from '../controls';
import { BESIDE, labelled } from '../table/buttons';
import { isNarrowed, type Listing } from '../table/use-listing';
import { VIEWS, type View } from './view-state';

export function ViewTabs({
  current,
  onShow,
}: {
  current: View | null;
  onShow: (view: View) => void;
}) {
  return (
    <nav class="view-tabs" aria-label="Views">
      {Object.entries(VIEWS).map(([view, { title, icon }]) => (
        <button
          key={view}
          class="flat"
          title={title}
          aria-label={title}
          aria-current={view === current ? 'page' : undefined}
          onClick={() => onShow(view as View)}
        >
          {labelled(icon, title)}
        </button>
      ))}
    </nav>
  );
}

interface PagerProps {
  listing: Listing;
  /** Absent in a view that has no list to fold. */
  showsList?: boolean;
  onToggleList: () => void;
  onSideBySide: () => void;
}

export function Pager({ listing, showsList, onToggleList, onSideBySide }: PagerProps) {
  const { index, total, query, moveTo } = listing;
  const place = (
    <span class="clipped" data-testid="trace-count">
      {index >= 0 && `${(index + 1).toLocaleString('en-US')} of `}
      {total.toLocaleString('en-US')}
      <span class={index < 0 ? undefined : 'noun'}>{total === 1 ? ' trace' : ' traces'}</span>
    </span>
  );
  return (
    <span class="pager">
      {showsList === undefined ? (
        place
      ) : (
        <button
          class="flat"
          aria-expanded={showsList}
          title={showsList ? 'Hide the list of traces' : 'Show the list of traces'}
          onClick={onToggleList}
        >
          <Icon name={isNarrowed(query) ? 'filter-filled' : 'list-flat'} />
          {place}
        </button>
      )}
      <IconButton
        icon="arrow-up"
        label="Previous trace"
        disabled={index <= 0}
        onClick={() => moveTo(index - 1)}
      />
      <IconButton
        icon="arrow-down"
        label="Next trace"
        disabled={index >= total - 1}
        onClick={() => moveTo(index + 1)}
      />
      <IconButton icon="split-horizontal" label={BESIDE} onClick={onSideBySide} />
    </span>
  );
}
