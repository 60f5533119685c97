import { useEffect, useRef } from 'preact/hooks';
import type { Edit } from '../../src/annotations/annotations';
import { VERDICT_SYMBOLS } from '../../src/charts/symbols';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { ActionButton } from './action-button';
import { corrections, keyName, type Action } from './actions';

interface Props {
  trace: AnnotatedTrace;
  onAction: (action: Action) => void;
  onEdit: (edit: Edit) => void;
}

/** The tools that act on the whole trace. */
export function Review({ trace, onAction, onEdit }: Props) {
  const { decision, verdict } = trace.annotations ?? {};
  const row = useRef<HTMLDivElement>(null);
  // In one column the summary may have scrolled away, and a key would seem to do nothing.
  useEffect(() => {
    row.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [decision, verdict]);
  const others = corrections(trace);
  return (
    <div ref={row} class="review" role="group" aria-label="Annotate the trace">
      <ActionButton
        action="accepted"
        icon="thumbsup"
        label="Accept"
        pressed={decision === 'accepted'}
        onAction={onAction}
      />
      <ActionButton
        action="rejected"
        icon="thumbsdown"
        label="Reject"
        pressed={decision === 'rejected'}
        onAction={onAction}
      />
      <select
        aria-label="Verdict"
        title={`Correct the verdict (${keyName('verdict')})`}
        value={verdict ?? ''}
        onChange={({ currentTarget: { value } }) =>
          onEdit({ kind: 'verdict', value: others.find((other) => other === value) ?? null })
        }
      >
        <option value="">Verdict as graded</option>
        {others.map((other) => (
          <option value={other}>Verdict: {VERDICT_SYMBOLS[other].label}</option>
        ))}
      </select>
      <ActionButton action="note" icon="note" label="Note" onAction={onAction} />
      <ActionButton action="help" icon="keyboard" label="Keys" onAction={onAction} />
    </div>
  );
}
