import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { ActionButton } from './action-button';
import { LABELS, type Action } from './actions';

interface Props {
  trace: AnnotatedTrace;
  /** The step under the cursor. */
  number: number;
  onAction: (action: Action) => void;
}

export function StepTools({ trace, number, onAction }: Props) {
  const step = trace.steps[number - 1];
  if (!step) return null;
  return (
    <div class="step-tools" role="group" aria-label={`Annotate step ${number}`}>
      <span class="readout">Step {number}</span>
      {LABELS.map((label) => (
        <ActionButton
          action={label}
          label={label}
          pressed={step.label === label}
          onAction={onAction}
        />
      ))}
      <ActionButton action="unlabel" icon="eraser" onAction={onAction} />
      <ActionButton
        action="cut"
        icon="screen-cut"
        pressed={trace.annotations?.cut === step.end}
        onAction={onAction}
      />
      <ActionButton action="link" icon="link" onAction={onAction} />
    </div>
  );
}
