import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { COLUMNS } from '../../src/table/columns';
import { formatTokens } from '../../src/exit/headline';
import type { TraceKey, TraceRow } from '../../src/table/row';
import { counted } from '../../src/trace/wording';
import { Icon, IconButton, Notice } from '../controls';
import { useAnswer, type Table } from '../table/use-answer';
import { preview } from '../text/preview';

interface Props {
  table: Table;
  left: TraceKey;
  /** Null until the user has chosen one. */
  right: TraceKey | null;
  onPair: (traces: [TraceKey, TraceKey]) => void;
  onClose: () => void;
  renderTrace: (key: TraceKey) => ComponentChildren;
}

/** The trace that has most to tell beside `own`: another model's, or one that ends otherwise. */
function counterpart(own: TraceRow, siblings: TraceRow[]): TraceRow | undefined {
  const contrast = (row: TraceRow) =>
    2 * Number(row.model !== own.model) + Number(row.correct !== own.correct);
  return siblings.filter((row) => row !== own).sort((a, b) => contrast(b) - contrast(a))[0];
}

function describe(row: TraceRow): string {
  const { id, model, file, tokens } = row;
  const facts = [COLUMNS.correctness.value(row), `${formatTokens(tokens)} tokens`];
  return [model, ...facts, id, file].filter(Boolean).join(' · ');
}

export function SideBySide({ table, left, right: chosen, onPair, onClose, renderTrace }: Props) {
  const siblings = useAnswer(table, 'siblings', left, chosen).value ?? [];
  const own = siblings.find(({ key }) => key === left);
  const right = chosen ?? (own && counterpart(own, siblings)?.key);
  const pair = right === undefined ? null : ([left, right] as const);
  // So that a better counterpart, scored later, does not replace the one being read.
  useEffect(() => {
    if (chosen === null && right !== undefined) onPair([left, right]);
  }, [right]);
  const [showsCharts, setShowsCharts] = useState(true);
  const soFar = table.source.done ? '' : ' scored so far';

  return (
    <main class="corpus-view" data-testid="side-by-side">
      <div class="pair-bar">
        <button class="flat" data-focus-first onClick={onClose}>
          <Icon name="arrow-left" /> Back
        </button>
        {own && (
          <span class="clipped" title={own.question}>
            <strong>
              {counted(siblings.length, 'trace')}
              {soFar}
            </strong>{' '}
            of: {preview(own.question)}
          </span>
        )}
        {pair && (
          <IconButton
            icon="graph-line"
            label="Show the charts"
            pressed={showsCharts}
            onClick={() => setShowsCharts(!showsCharts)}
          />
        )}
      </div>
      {!own && <Notice kind="loading" title="Looking for the other traces of this question…" />}
      {own && !pair && (
        <Notice kind="info" title={`No other trace${soFar} has this question`}>
          <p>Open a folder that holds several runs, and their traces are joined by question.</p>
        </Notice>
      )}
      {own && pair && (
        <div class={showsCharts ? 'pair' : 'pair text-only'}>
          {pair.map((key, side) => (
            <div class="pair-side" role="group" aria-label={side ? 'Second trace' : 'First trace'}>
              <select
                aria-label={side ? 'Second trace' : 'First trace'}
                value={key}
                onChange={({ currentTarget }) => {
                  const next = Number(currentTarget.value);
                  onPair(side ? [left, next] : [next, pair[1]]);
                }}
              >
                {siblings.map((row) => (
                  <option value={row.key}>{describe(row)}</option>
                ))}
              </select>
              <div class="trace-frame">{renderTrace(key)}</div>
            </div>
          ))}
        </div>
      )}
    </main>
  );
}
