import { useEffect, useRef, useState } from 'preact/hooks';
import type { ThresholdChanges, ViewerHost } from '../../src/engine/viewer-api';
import type { TraceRow } from '../../src/exit/trace-row';

const SETTLE_MILLISECONDS = 200;

/** The list's rows: extended as traces are analysed, and replaced once a threshold comes to rest. */
export function useRows(
  host: ViewerHost,
  traces: number,
  changes: ThresholdChanges,
  onFailure: (error: unknown) => void,
): TraceRow[] {
  const [settled, setSettled] = useState(changes);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(changes), SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [changes]);

  const [loaded, setLoaded] = useState({ changes: settled, traces: 0, rows: [] as TraceRow[] });
  // One request at a time: cancelling on every progress event could starve the list.
  const isAsking = useRef(false);
  useEffect(() => {
    const isFresh = loaded.changes === settled;
    if (isAsking.current || (isFresh && loaded.traces === traces)) return;
    isAsking.current = true;
    const kept = isFresh ? loaded.rows : [];
    const finish = (rows: TraceRow[]) => {
      isAsking.current = false;
      setLoaded({ changes: settled, traces, rows });
    };
    host.rows(kept.length, settled).then(
      (rows) => finish(kept.concat(rows)),
      (error: unknown) => {
        finish(kept);
        onFailure(error);
      },
    );
  }, [loaded, settled, traces]);
  return loaded.rows;
}
