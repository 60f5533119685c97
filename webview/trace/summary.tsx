import type { ComponentChildren } from 'preact';
import { plainMaths } from '../../src/charts/figures';
import { MARKER_SYMBOLS, VERDICT_SYMBOLS } from '../../src/charts/symbols';
import type { Timeline } from '../../src/charts/timeline';
import { describeUserCut } from '../../src/charts/user-cut';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { formatTokens, headline } from '../../src/exit/headline';
import { excerpt } from '../../src/trace/code-points';
import { gradedVerdict } from '../annotate/actions';
import { Icon, SymbolIcon, VerdictSign } from '../controls';
import { Answer } from '../text/trace-text';
import type { Cursor } from './cursor';

/** The whole of a longer one is under "Other fields". */
const REMARK_LENGTH = 400;

interface Props {
  timeline: Timeline;
  onCursor: (cursor: Cursor) => void;
  /** Stands in for the user's note while that is being edited. */
  noteBox?: ComponentChildren;
  children?: ComponentChildren;
}

export function Summary({ timeline, onCursor, noteBox, children }: Props) {
  const { trace, exit, stop, userCut } = timeline;
  const words = headline(trace, exit);
  const { first_stated: first, fields, annotations: { note } = {} } = trace;
  const error = errorIn(fields.error);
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
      <Facts trace={trace} />
      {typeof fields.note === 'string' && fields.note && (
        <p class="record-note muted" data-testid="record-note">
          {excerpt(fields.note, REMARK_LENGTH)}
        </p>
      )}
      {error && (
        <p class="caution error" data-testid="record-error">
          <Icon name="error" /> The record carries an error: {excerpt(error, REMARK_LENGTH)}
        </p>
      )}
      {trace.status === 'truncated' && (
        <p class="caution" data-testid="truncated">
          <Icon name="warning" /> The thinking never ended.
          {!error && ' Generate with a higher token limit to see the rest.'}
        </p>
      )}
      {children}
      {userCut && (
        <button
          class="text-button"
          title="Go to your cut"
          data-testid="user-cut-summary"
          onClick={() => onCursor({ step: userCut.step, reveal: 'cut' })}
        >
          <SymbolIcon symbol={MARKER_SYMBOLS[userCut.kind]} /> {describeUserCut(trace, userCut)}
        </button>
      )}
      {noteBox ||
        (note && (
          <p class="user-note" data-testid="note" dir="auto">
            <span class="muted">Your note: </span>
            {note}
          </p>
        ))}
    </div>
  );
}

function Facts({ trace }: { trace: AnnotatedTrace }) {
  const { decision, verdict } = trace.annotations ?? {};
  return (
    <p class="facts" data-testid="facts">
      <span>
        {trace.answer === null ? 'No final answer' : ['Answer ', <Answer text={trace.answer} />]}{' '}
        {(trace.answer !== null || verdict) && <VerdictSign verdict={trace.verdict} />}
      </span>
      {trace.gold !== null && (
        <span>
          Gold <Answer text={trace.gold} />
        </span>
      )}
      <span>{formatTokens(trace.tokens)} tokens</span>
      {trace.model && <span>{excerpt(trace.model, REMARK_LENGTH)}</span>}
      <span data-testid="trace-id">{excerpt(trace.id, REMARK_LENGTH)}</span>
      {decision && (
        <span class="user-label" title="Your decision" data-testid="decision">
          <Icon name="edit" />
          {decision}
        </span>
      )}
      {verdict && (
        <span class="user-label" title="Your verdict" data-testid="verdict">
          <Icon name="edit" />
          {VERDICT_SYMBOLS[verdict].label} ({describeGrade(trace)})
        </span>
      )}
    </p>
  );
}

function describeGrade(trace: AnnotatedTrace): string {
  const graded = gradedVerdict(trace);
  return graded === 'unknown' ? 'was not graded' : `was graded ${graded}`;
}

/** Providers record an error as text, or as an object with a message. */
function errorIn(error: unknown): string | null {
  if (typeof error === 'string') return error.trim();
  if (typeof error !== 'object' || error === null || Object.keys(error).length === 0) return null;
  return ('message' in error && errorIn(error.message)) || JSON.stringify(error);
}
