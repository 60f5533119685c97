import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Edit } from '../../src/annotations/annotations';
import type { EditingHost, ViewerHost } from '../../src/engine/viewer-api';
import type { TraceKey } from '../../src/table/row';
import { messageOf } from '../connection';
import { EditedTrace, type Shown } from './edited-trace';
import type { UnsavedEdit } from './unsaved-edits';

const targetOf = (key: TraceKey, edit: Edit) =>
  [key, edit.kind, edit.kind === 'label' && edit.start].join();

/**
 * The trace at `key`, fetched again whenever `revision` changes. The last one stays until the next
 * arrives, so that the screen does not flash.
 */
export function useEditedTrace(
  host: Pick<ViewerHost, 'trace'>,
  editing: EditingHost | undefined,
  key: TraceKey | null,
  revision: number,
) {
  const [shown, setShown] = useState<(Shown & { key: TraceKey }) | null>(null);
  const [unsaved, setUnsaved] = useState<UnsavedEdit[]>([]);
  const current = useRef<EditedTrace | null>(null);
  current.current = useMemo(() => {
    if (key === null) return null;
    const edited: EditedTrace = new EditedTrace(
      () => host.trace(key),
      (next) => current.current === edited && setShown({ ...next, key }),
    );
    return edited;
  }, [key]);
  useEffect(() => current.current?.refresh(), [key, revision]);

  /** Sent at once, and kept in order by the host: VS Code drops a page that is hidden. */
  function save(to: TraceKey, edit: Edit) {
    if (!editing) return;
    const target = targetOf(to, edit);
    const others = (all: UnsavedEdit[]) =>
      all.filter((one) => targetOf(one.key, one.edit) !== target);
    const saved = editing.annotate(to, edit);
    saved.then(
      () => setUnsaved(others),
      (error: unknown) =>
        setUnsaved((all) => [...others(all), { key: to, edit, cause: messageOf(error) }]),
    );
    if (to === key) void current.current?.edit(edit, saved);
  }

  return {
    shown,
    save,
    unsaved,
    onRetry: () => unsaved.forEach(({ key: to, edit }) => save(to, edit)),
    onDismiss: () => setUnsaved([]),
  };
}
