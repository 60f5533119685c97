import type { AnnotatedTrace } from '../exit/annotated-trace';
import { listedOutline } from '../exit/outline';
import { withThresholds } from '../exit/replay';
import type { Thresholds } from '../exit/thresholds';
import { traceRow, type TraceKey, type TraceRow } from './row';
import type { RowSource, SearchState, TextMatch, TextQuery } from './row-source';
import { textMatcher } from './text-search';

/** The rows of a report, whose traces are all at hand. A trace's key is its place. */
export class TracesInMemory implements RowSource {
  private thresholds: Partial<Thresholds> = {};
  private decided?: TraceRow[];
  private lastSearch?: { asked: string; state: SearchState };

  constructor(private readonly traces: AnnotatedTrace[]) {}

  /** Returns whether they changed. */
  setThresholds(thresholds: Partial<Thresholds>): boolean {
    if (JSON.stringify(thresholds) === JSON.stringify(this.thresholds)) return false;
    this.thresholds = thresholds;
    this.decided = undefined;
    return true;
  }

  rows(): TraceRow[] {
    return (this.decided ??= this.traces.map((trace, key) =>
      traceRow(listedOutline(withThresholds(trace, this.thresholds)), key),
    ));
  }

  want(): void {}

  search(query: TextQuery | null): SearchState | null {
    if (!query) return null;
    const asked = JSON.stringify(query);
    if (this.lastSearch?.asked !== asked) this.lastSearch = { asked, state: this.scan(query) };
    return this.lastSearch.state;
  }

  private scan(query: TextQuery): SearchState {
    const state = { matches: new Map<TraceKey, TextMatch>(), progress: 1, done: true };
    // Nothing could stop a slow one on this thread.
    if (query.regex) return { ...state, error: 'a report cannot search for a regular expression' };
    try {
      const matcher = textMatcher(query);
      this.traces.forEach((trace, key) => {
        const match = matcher(trace);
        if (match) state.matches.set(key, match);
      });
      return state;
    } catch (error) {
      return { ...state, error: (error as Error).message };
    }
  }
}
