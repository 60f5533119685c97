import { formatSaved } from '../../src/exit/headline';
import { isScored } from '../../src/table/row';
import type { Entry } from '../../src/table/table-api';
import { SymbolIcon, VerdictSign } from '../controls';
import { exitSymbol, Name, Snippet, Strip } from '../table/cells';
import { QueryBar } from '../table/query-bar';
import type { Listing } from '../table/use-listing';
import { useRowWindow } from '../table/use-row-window';
import { preview } from '../text/preview';

const ROW_HEIGHT = 44;

interface Props {
  listing: Listing;
  /** The user has chosen a trace, and is not just passing it with the arrow keys. */
  onChosen: () => void;
}

/** The table's rows in one narrow column. */
export function TraceList({ listing, onChosen }: Props) {
  const { index: selected, total, moveTo } = listing;
  const { scroller, height, rows, onKeyDown } = useRowWindow(listing, ROW_HEIGHT, onChosen);
  return (
    <nav class="trace-list" aria-label="Traces in the file">
      <QueryBar listing={listing} listsRows />
      <div
        ref={scroller}
        class="scroller"
        role="listbox"
        aria-label="Traces"
        tabIndex={0}
        aria-activedescendant={selected < 0 ? undefined : `trace-${selected}`}
        onKeyDown={onKeyDown}
      >
        <div class="virtual" style={{ height: `${height}px` }}>
          {rows.map(({ index, top, entry }) => (
            <div
              key={index}
              id={`trace-${index}`}
              class="trace-row"
              role="option"
              aria-selected={index === selected}
              aria-posinset={index + 1}
              aria-setsize={total}
              data-testid="trace-row"
              style={{ top: `${top}px`, height: `${ROW_HEIGHT}px` }}
              onClick={() => {
                moveTo(index, entry);
                onChosen();
              }}
            >
              {entry ? <RowContents row={entry} /> : <span class="unseen">Loading</span>}
            </div>
          ))}
        </div>
      </div>
    </nav>
  );
}

function RowContents({ row }: { row: Entry }) {
  const snippet = row.match && <Snippet match={row.match} />;
  if (!isScored(row)) return [<span class="unscored">Scoring…</span>, snippet];

  const symbol = exitSymbol(row);
  const saved = row.saved && formatSaved(row.saved);
  const saving = symbol ? `${symbol.label}${saved ? `, ${saved} of tokens saved` : ''}` : 'no exit';
  return (
    <>
      <span class="row-verdict">
        <VerdictSign verdict={row.verdict} />
      </span>
      <Name text={row.id} />
      <span class="row-saving" role="img" aria-label={saving} title={saving}>
        {symbol ? <SymbolIcon symbol={symbol} /> : '–'}
        {saved}
      </span>
      {snippet ?? [
        <span class="row-question" title={row.question}>
          {preview(row.question)}
        </span>,
        <Strip row={row} />,
      ]}
    </>
  );
}
