import type { EditingHost, ViewerEvents, ViewerHost } from '../src/engine/viewer-api';
import type { ViewState } from './source/view-state';

/** The viewer's surroundings: a VS Code webview, or the HTML report. */
export interface Connection {
  host: ViewerHost;
  /** Absent in a report, which is read-only. */
  editing?: EditingHost;
  /** False where nothing could stop a slow regular expression. */
  searchesPatterns: boolean;
  listen(events: ViewerEvents): void;
  /** Outlives the page, which VS Code discards whenever it is hidden. */
  memory?: {
    getState(): ViewState | undefined;
    setState(state: ViewState): void;
  };
}

export function messageOf(error: unknown): string {
  const hasMessage = typeof error === 'object' && error !== null && 'message' in error;
  return String(hasMessage ? error.message : error);
}
