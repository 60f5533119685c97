import type { Edit } from '../../src/annotations/annotations';
import type { TraceKey } from '../../src/table/row';
import { counted } from '../../src/trace/wording';
import { IconButton } from '../controls';

export interface UnsavedEdit {
  key: TraceKey;
  edit: Edit;
  cause: string;
}

interface Props {
  unsaved: UnsavedEdit[];
  onRetry: () => void;
  onDismiss: () => void;
}

export function UnsavedEdits({ unsaved, onRetry, onDismiss }: Props) {
  if (unsaved.length === 0) return null;
  return (
    <div class="failure unsaved" role="alert" data-testid="unsaved">
      <p>
        <strong>{counted(unsaved.length, 'change')} not saved:</strong> {unsaved.at(-1)?.cause}{' '}
        <button class="link" onClick={onRetry}>
          Try again
        </button>
      </p>
      <IconButton icon="close" label="Discard the changes" onClick={onDismiss} />
    </div>
  );
}
