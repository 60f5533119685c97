import type { ViewerEvents, ViewerHost, ViewerSelection } from '../src/engine/viewer-api';

export interface RememberedSelection extends ViewerSelection {
  sourceName: string;
}

/** The viewer's surroundings: a VS Code webview, or the HTML report. */
export interface Connection {
  host: ViewerHost;
  /** Absent where the source never changes. */
  listen?(events: ViewerEvents): void;
  /** Outlives the page, which VS Code discards whenever it is hidden. */
  memory?: {
    getState(): RememberedSelection | undefined;
    setState(state: RememberedSelection): void;
  };
}

export function messageOf(error: unknown): string {
  const hasMessage = typeof error === 'object' && error !== null && 'message' in error;
  return String(hasMessage ? error.message : error);
}
