import type { PendingRow, TraceKey, TraceRow } from './row';

export interface TextQuery {
  text: string;
  regex: boolean;
  caseSensitive: boolean;
}

/** A trace's first match. */
export interface TextMatch {
  field: 'question' | 'reasoning' | 'reply';
  /** The match's span in that field. */
  start: number;
  end: number;
  /** The match with some words on either side, on one line. */
  snippet: { before: string; match: string; after: string };
}

export interface SearchState {
  /** Grows while the search runs. */
  matches: ReadonlyMap<TraceKey, TextMatch>;
  /** From 0 to 1. */
  progress: number;
  done: boolean;
  /** A pattern that is invalid or too slow. */
  error?: string;
}

/** The rows behind a table: the engine's, which fill in over time, or a report's. */
export interface RowSource {
  /** In file order. It is the same array for as long as nothing has changed. */
  rows(): readonly (TraceRow | PendingRow)[];
  /** These rows are on screen, so they are scored first. */
  want(keys: TraceKey[]): void;
  /** Starts a search, unless it is the one under way, and ends any other. Null only ends it. */
  search(query: TextQuery | null): SearchState | null;
}
