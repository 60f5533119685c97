import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../src/trace/wording';
import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import { EXIT_MARKERS } from '../../src/charts/timeline';
import { formatSaved } from '../../src/exit/headline';
import type { TraceRow } from '../../src/exit/trace-row';
import { SymbolIcon, VerdictSign } from '../controls';
import { useVirtualList } from '../hooks/use-virtual-list';
import { keyNavigation } from '../key-navigation';
import { preview } from '../text/preview';
import { filterRows } from './filter-rows';

const ROW_HEIGHT = 44;

interface Props {
  rows: TraceRow[];
  selected: number;
  hidden: boolean;
  onSelect: (index: number) => void;
  /** The user has chosen a trace, and is not just passing it with the arrow keys. */
  onChosen: () => void;
}

export function TraceList({ rows, selected, hidden, onSelect, onChosen }: Props) {
  const [query, setQuery] = useState('');
  const shown = useMemo(() => filterRows(rows, query), [rows, query]);
  const current = useMemo(
    () => shown.findIndex((row) => row.index === selected),
    [shown, selected],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualList(scroller, {
    count: shown.length,
    estimateSize: () => ROW_HEIGHT,
    current,
  });
  useEffect(() => {
    if (!hidden && shown.length > 0) list.scrollToIndex(Math.max(0, current));
  }, [current, hidden, query]);

  const move = keyNavigation('vertical', current, shown.length, (position) =>
    onSelect(shown[position]?.index ?? selected),
  );
  return (
    <nav class="trace-list" aria-label="Traces in the file" hidden={hidden}>
      <input
        type="search"
        placeholder="Filter by id, question, verdict or exit"
        aria-label="Filter traces"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <p class="matches muted" role="status">
        {query && `${shown.length} of ${counted(rows.length, 'trace')}`}
      </p>
      <div
        ref={scroller}
        class="scroller"
        role="listbox"
        aria-label="Traces"
        tabIndex={0}
        aria-activedescendant={current < 0 ? undefined : `trace-${selected}`}
        onKeyDown={(event) => (event.key === 'Enter' ? onChosen() : move(event))}
      >
        <div class="virtual" style={{ height: `${list.getTotalSize()}px` }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = shown[index];
            return (
              row && (
                <div
                  key={row.index}
                  id={`trace-${row.index}`}
                  class="trace-row"
                  role="option"
                  aria-selected={index === current}
                  aria-posinset={index + 1}
                  aria-setsize={shown.length}
                  data-testid="trace-row"
                  style={{ top: `${start}px`, height: `${ROW_HEIGHT}px` }}
                  onClick={() => {
                    onSelect(row.index);
                    onChosen();
                  }}
                >
                  <RowContents row={row} />
                </div>
              )
            );
          })}
        </div>
      </div>
    </nav>
  );
}

function RowContents({ row }: { row: TraceRow }) {
  const symbol = row.exit === 'none' ? null : MARKER_SYMBOLS[EXIT_MARKERS[row.exit]];
  const saved = row.saved && formatSaved(row.saved);
  const saving = symbol ? `${symbol.label}${saved ? `, ${saved} of tokens saved` : ''}` : 'no exit';
  const flagged = `${row.flagged} of ${counted(row.steps, 'step')} flagged`;
  return (
    <>
      <span class="row-verdict">
        <VerdictSign verdict={row.verdict} />
      </span>
      <span class="row-id" title={row.id}>
        <bdi>{row.id}</bdi>
      </span>
      <span class="row-saving" role="img" aria-label={saving} title={saving}>
        {symbol ? <SymbolIcon symbol={symbol} /> : '–'}
        {saved}
      </span>
      <span class="row-question" title={row.question}>
        {preview(row.question)}
      </span>
      <svg
        class="row-strip"
        role="img"
        viewBox={`0 0 ${Math.max(1, row.strip.length)} 1`}
        preserveAspectRatio="none"
      >
        <title>{flagged}</title>
        <path d={`M0 1${row.strip.map((score) => `V${1 - score}h1`).join('')}V1Z`} />
      </svg>
    </>
  );
}
