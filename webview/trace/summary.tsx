import { plainMaths } from '../../src/charts/figures';
import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import type { Timeline } from '../../src/charts/timeline';
import { formatTokens, headline } from '../../src/exit/headline';
import { Icon, SymbolIcon, VerdictSign } from '../controls';
import { Answer } from '../text/trace-text';
import type { Cursor } from './cursor';

interface Props {
  timeline: Timeline;
  onCursor: (cursor: Cursor) => void;
}

export function Summary({ timeline: { trace, exit, stop }, onCursor }: Props) {
  const words = headline(trace, exit);
  const first = trace.first_stated;
  return (
    <div class="summary">
      <h2 data-testid="headline" aria-live="polite">
        {stop ? (
          <button
            class="text-button"
            title="Go to the exit"
            onClick={() => onCursor({ step: exit.kept_steps, reveal: 'cut' })}
          >
            <SymbolIcon symbol={MARKER_SYMBOLS[stop.kind]} />
            <span>{plainMaths(words.exit)}</span>
          </button>
        ) : (
          words.exit
        )}
      </h2>
      {first && (
        <button
          class="text-button"
          title="Go to that step"
          data-testid="first-stated"
          onClick={() => onCursor({ step: first.step, reveal: 'top' })}
        >
          {words.firstStated}
        </button>
      )}
      <p class="facts" data-testid="facts">
        {trace.answer !== null && (
          <span>
            Answer <Answer text={trace.answer} /> <VerdictSign verdict={trace.verdict} />
          </span>
        )}
        {trace.answer === null && <span>No final answer</span>}
        {trace.gold !== null && (
          <span>
            Gold <Answer text={trace.gold} />
          </span>
        )}
        <span>{formatTokens(trace.tokens)} tokens</span>
        {trace.model && <span>{trace.model}</span>}
        <span data-testid="trace-id">{trace.id}</span>
      </p>
      {trace.status === 'truncated' && (
        <p class="caution" data-testid="truncated">
          <Icon name="warning" /> The thinking never ended. Generate with a higher token limit to
          see the rest.
        </p>
      )}
    </div>
  );
}
