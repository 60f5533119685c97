import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type {
  EditingHost,
  Progress,
  ThresholdChanges,
  ViewerHost,
} from '../../src/engine/viewer-api';
import type { TraceKey } from '../../src/table/row';
import { KeyHelp } from '../annotate/key-help';
import { sendUndoKeysTo } from '../annotate/undo-keys';
import { UnsavedEdits } from '../annotate/unsaved-edits';
import type { Annotating } from '../annotate/use-annotating';
import { useEditedTrace } from '../annotate/use-edited-trace';
import { usePaneActions, type Pager } from '../annotate/use-pane-actions';
import { messageOf } from '../connection';
import { IconButton, Notice } from '../controls';
import { RawText } from '../text/trace-text';
import type { Reveal } from './cursor';
import { FieldMapping } from './record-folds';
import { TraceView } from './trace-view';

interface Props {
  host: Pick<ViewerHost, 'trace' | 'similarity'> & Partial<Pick<ViewerHost, 'run'>>;
  /** Absent where the trace cannot be annotated: in a report, and side by side. */
  editing?: EditingHost;
  /** Gives the keys for the next and the previous trace. */
  listing?: Pager;
  /** Null until the trace's record has been found. */
  index: TraceKey | null;
  annotationRevision: number;
  reveal?: Reveal;
  changes: ThresholdChanges;
  progress: Progress | null;
  onChanges: (changes: ThresholdChanges) => void;
}

/** Fetches the selected trace, and holds what stays the same from one trace to the next. */
export function TracePane(props: Props) {
  const { editing, listing, index, annotationRevision, reveal, ...shared } = props;
  const { host } = shared;
  const [raw, setRaw] = useState(false);
  const [showsThresholds, setShowsThresholds] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const fail = (error: unknown) => setFailure(messageOf(error));
  const { shown, save, ...unsaved } = useEditedTrace(host, editing, index, annotationRevision);

  const pane = useRef<HTMLDivElement>(null);
  const ready = shown?.key === index ? index : null;
  const actions = usePaneActions(pane, { enabled: !!editing, ready, pager: listing });
  // Another trace takes the focused step away with it.
  const hadFocus = pane.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) pane.current?.focus();
    if (editing && pane.current?.closest('.in-sidebar')) sendUndoKeysTo(editing);
  });

  function renderShown() {
    if (!shown) return <Notice kind="loading" title="Analysing…" />;
    const { key } = shown;
    const mapping = editing && (
      <FieldMapping
        key={key}
        origin={() => editing.origin(key)}
        onCommand={(command) => void host.run?.(command).catch(fail)}
      />
    );
    if ('error' in shown) return [<Unshown cause={shown.error} />, mapping];
    const annotating: Annotating | undefined = editing && {
      asked: actions.asked,
      ask: actions.ask,
      save: (edit) => save(key, edit),
      copyLink: (step) => void editing.copyLink({ trace: key, step }).catch(fail),
    };
    return (
      <Contained key={key}>
        <TraceView
          {...shared}
          {...{ annotating, mapping, showsThresholds }}
          index={key}
          trace={shown.trace}
          reveal={reveal?.trace === key ? reveal : undefined}
          onToggleThresholds={() => setShowsThresholds(!showsThresholds)}
          onToggleRaw={() => setRaw(!raw)}
        />
      </Contained>
    );
  }

  return (
    <div ref={pane} class="trace-pane" tabIndex={-1}>
      <UnsavedEdits {...unsaved} />
      {failure && (
        <div class="failure" role="alert">
          <span>{failure}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => setFailure(null)} />
        </div>
      )}
      {actions.showsHelp && <KeyHelp actions={actions.offered} onClose={actions.hideHelp} />}
      <RawText.Provider value={raw}>{renderShown()}</RawText.Provider>
    </div>
  );
}

/** One trace that cannot be drawn leaves the rest of the file usable. */
function Contained({ children }: { children: ComponentChildren }) {
  const error: unknown = useErrorBoundary()[0];
  return error ? <Unshown cause={messageOf(error)} /> : children;
}

function Unshown({ cause }: { cause: string | undefined }) {
  return (
    <Notice kind="error" title="This trace cannot be shown">
      <p>{cause}</p>
      <p>Choose another trace, or open the file again.</p>
    </Notice>
  );
}
