import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Progress, SourceState, StepLink } from '../../src/engine/viewer-api';
import { withFilters } from '../../src/table/query';
import { splitKey, type TraceKey } from '../../src/table/row';
import type { Entry } from '../../src/table/table-api';
import { CommandBar, type Commands } from '../commands';
import { CompareView } from '../compare/compare-view';
import { SideBySide } from '../compare/side-by-side';
import type { Connection } from '../connection';
import { Icon } from '../controls';
import { useWidth } from '../hooks/use-width';
import { OverviewView } from '../overview/overview-view';
import { Snippet } from '../table/cells';
import { TableView } from '../table/table-view';
import { useListing } from '../table/use-listing';
import { useSettled } from '../table/use-settled';
import { FoundText } from '../text/trace-text';
import type { Reveal } from '../trace/cursor';
import { TracePane } from '../trace/trace-pane';
import { Pager, ViewTabs } from './navigation';
import { NoTraces, Problems } from './problems';
import { ScoringStatus } from './scoring-status';
import { TraceList } from './trace-list';
import { useKeptFocus } from './use-kept-focus';
import { firstState, type View, type ViewState } from './view-state';

/** From this width the list has a column of its own; below it, it folds away. */
const LIST_BESIDE_FROM = 820;
/** The table is decided again only once a slider has come to rest. */
const THRESHOLD_REST_MS = 200;
const MATCHED_IN = { question: 'question', reasoning: 'thinking', reply: 'reply' };
/** The host measures one curve at a time. */
const NO_SIMILARITY_IN_PAIRS = { missing: 'It is measured when a trace is shown alone.' };

interface Props {
  connection: Connection;
  source: SourceState;
  commands: Commands;
  progress: Progress | null;
  link: StepLink | undefined;
  onLinkFollowed: () => void;
  onFailure: (error: unknown) => void;
}

export function SourceView(props: Props) {
  const { connection, source, commands, progress, link, onFailure } = props;
  const { host, editing, memory, searchesPatterns } = connection;
  const [state, setState] = useState(() => firstState(source.name, memory?.getState()));
  const change = (changes: Partial<ViewState>) => setState((now) => ({ ...now, ...changes }));
  useEffect(() => memory?.setState(state), [state]);
  const { trace, thresholds, query } = state;

  const hasRecords = source.records > 0;
  const rested = useSettled(thresholds, THRESHOLD_REST_MS);
  useEffect(() => {
    if (hasRecords) host.select({ trace, thresholds: rested }).catch(onFailure);
  }, [trace, rested, hasRecords]);

  const [reveal, setReveal] = useState<Reveal>();
  const select = ({ key, match }: Entry) => {
    change({ trace: key });
    setReveal(match && { trace: key, step: null, match });
  };
  const table = { host, source, searchesPatterns, onFailure };
  const listing = useListing(
    table,
    [query, (next) => change({ query: next, undrilled: undefined })],
    [trace, select],
  );

  const body = useRef<HTMLDivElement>(null);
  const isWide = useWidth(body) >= LIST_BESIDE_FROM;
  // Toggling the list at one width says nothing about what the user wants at the other.
  const [toggledAt, setToggledAt] = useState<'wide' | 'narrow' | null>(null);
  const layout = isWide ? 'wide' : 'narrow';
  const isEmpty = source.done && source.traces === 0;
  const hasMany = source.traces > 1 || (!source.done && source.records > 1);
  const view = hasMany ? state.view : 'trace';
  const pair = hasMany ? state.pair : null;
  const showsList = hasMany && isWide !== (toggledAt === layout);

  function show(next: View) {
    const undrilled = next === 'overview' && state.undrilled;
    change({
      view: next,
      pair: null,
      ...(undrilled && { query: undrilled, undrilled: undefined }),
    });
    if (!isWide) setToggledAt(null);
  }
  useEffect(() => {
    if (!link) return;
    show('trace');
    change({ trace: link.trace });
    setReveal(link);
    props.onLinkFollowed();
  }, [link]);
  useKeptFocus([view, pair === null, showsList]);

  const showPair = ([left, right]: [TraceKey, TraceKey]) => change({ pair: { left, right } });
  const showSibling = () => change({ pair: {} });
  const pairHost = useMemo(
    () => ({
      trace: (key: TraceKey) => host.trace(key),
      similarity: () => Promise.resolve(NO_SIMILARITY_IN_PAIRS),
    }),
    [host],
  );
  const paneFor = (key: TraceKey) => ({
    index: splitKey(key).record < source.records ? key : null,
    annotationRevision: source.annotationRevision,
    changes: thresholds,
    progress,
    onChanges: (changes: ViewState['thresholds']) => change({ thresholds: changes }),
  });

  function renderTrace() {
    const match = query.search && reveal?.match;
    return [
      showsList && <TraceList listing={listing} onChosen={() => show('trace')} />,
      <main class="trace-column" hidden={showsList && !isWide}>
        {match && (
          <p class="found" data-testid="found">
            <span class="muted">In the {MATCHED_IN[match.field]}:</span> <Snippet match={match} />
          </p>
        )}
        <div class="trace-frame">
          {isEmpty ? (
            <NoTraces {...{ commands, hasRecords }} />
          ) : (
            <FoundText.Provider value={match?.snippet.match ?? ''}>
              <TracePane {...paneFor(trace)} {...{ host, editing, reveal, listing }} />
            </FoundText.Provider>
          )}
        </div>
      </main>,
    ];
  }

  const renderers: Record<View, () => ComponentChildren> = {
    trace: renderTrace,
    table: () => (
      <TableView
        listing={listing}
        chosen={state.columns}
        onColumns={(columns) => change({ columns })}
        onOpen={() => show('trace')}
        onSideBySide={showSibling}
      />
    ),
    overview: () => (
      <OverviewView
        listing={listing}
        onDrill={({ filters, sort = query.sort }) => {
          const drilled = { ...query, filters: withFilters(query.filters, filters), sort };
          change({ view: 'table', query: drilled, undrilled: query });
        }}
      />
    ),
    compare: () => (
      <CompareView
        listing={listing}
        choice={state.comparison}
        onChoice={(comparison) => change({ comparison })}
        onPair={showPair}
      />
    ),
  };

  return (
    <>
      <header class="toolbar">
        <h1 title={source.name} data-testid="source-name">
          {source.name}
        </h1>
        <span class="busy">
          {!source.done && !source.paused && (
            <span class="muted" role="img" aria-label="Analysing" title="Analysing">
              <Icon name="loading codicon-modifier-spin" />
            </span>
          )}
        </span>
        {hasMany && (
          <span class="navigation">
            <ViewTabs current={pair ? null : view} onShow={show} />
            {!pair && (view === 'trace' || view === 'table') && (
              <Pager
                listing={listing}
                showsList={view === 'trace' ? showsList : undefined}
                onToggleList={() => setToggledAt(toggledAt === layout ? null : layout)}
                onSideBySide={showSibling}
              />
            )}
          </span>
        )}
        <CommandBar {...commands} />
      </header>
      <Problems problems={source.problems} open={isEmpty} />
      <div ref={body} class={`source ${layout}`}>
        {pair ? (
          <SideBySide
            table={table}
            left={pair.left ?? trace}
            right={pair.right ?? null}
            onPair={showPair}
            onClose={() => change({ pair: null })}
            renderTrace={(key) => <TracePane {...paneFor(key)} host={pairHost} />}
          />
        ) : (
          renderers[view]()
        )}
      </div>
      <ScoringStatus
        source={source}
        onPause={editing && ((paused) => void editing.pauseScoring(paused).catch(onFailure))}
      />
    </>
  );
}
