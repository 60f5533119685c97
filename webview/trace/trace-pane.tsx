import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useState } from 'preact/hooks';
import type { Progress, ThresholdChanges, ViewerHost } from '../../src/engine/viewer-api';
import { messageOf } from '../connection';
import { Notice } from '../controls';
import { useRequest } from '../hooks/use-request';
import { RawText } from '../text/trace-text';
import { TraceView } from './trace-view';

interface Props {
  host: ViewerHost;
  /** Null while the trace is still being analysed. */
  index: number | null;
  changes: ThresholdChanges;
  progress: Progress | null;
  onChanges: (changes: ThresholdChanges) => void;
}

/** Fetches the selected trace, and holds what stays the same from one trace to the next. */
export function TracePane({ index, ...shared }: Props) {
  const [raw, setRaw] = useState(false);
  const [showsThresholds, setShowsThresholds] = useState(false);
  const loaded = useRequest(index, (wanted) => shared.host.trace(wanted));
  if (!loaded) return <Notice kind="loading" title="Analysing…" />;
  if (!loaded.value) return <Unshown cause={loaded.error} />;
  return (
    <RawText.Provider value={raw}>
      <Contained key={loaded.key}>
        <TraceView
          {...shared}
          index={loaded.key}
          trace={loaded.value}
          showsThresholds={showsThresholds}
          onToggleThresholds={() => setShowsThresholds(!showsThresholds)}
          onToggleRaw={() => setRaw(!raw)}
        />
      </Contained>
    </RawText.Provider>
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
