import type { RecordIndex } from '../corpus/record-index';
import { SEARCH_BATCH_BYTES, SEARCH_CONCURRENCY, Searcher } from '../corpus/search/searcher';
import { describeFileError } from '../formats/file-error';
import type { Reading } from '../formats/options';
import { traceKey, type TraceKey } from '../table/row';
import type { SearchState, TextMatch, TextQuery } from '../table/row-source';

/** The viewer's search: one at a time, over the records that have been indexed and those to come. */
export class SourceSearch {
  private current?: RunningSearch;

  constructor(
    private readonly index: RecordIndex,
    private readonly reading: Reading,
    private readonly onChange: () => void,
  ) {}

  /** See `RowSource.search`. */
  search(query: TextQuery | null): SearchState | null {
    if (!query || !this.current || !isSame(query, this.current.query)) {
      this.current?.end();
      this.current = query
        ? new RunningSearch(query, this.index, this.reading, this.onChange)
        : undefined;
    }
    return this.current?.state() ?? null;
  }

  /** Call when the index has grown. */
  work(): void {
    this.current?.work();
  }
}

function isSame(a: TextQuery, b: TextQuery): boolean {
  return a.text === b.text && a.regex === b.regex && a.caseSensitive === b.caseSensitive;
}

class RunningSearch {
  private readonly matches = new Map<TraceKey, TextMatch>();
  private searcher?: Searcher;
  private error?: string;
  private ended = false;
  private cursor = 0;
  private searched = 0;
  private running = 0;

  constructor(
    readonly query: TextQuery,
    private readonly index: RecordIndex,
    reading: Reading,
    private readonly onChange: () => void,
  ) {
    Searcher.start(query, reading).then(
      (searcher) => {
        this.searcher = searcher;
        this.work();
      },
      (error: unknown) => this.fail(error),
    );
  }

  state(): SearchState {
    const { matches, error, ended: done, index } = this;
    const progress = done ? 1 : (index.progress * this.searched) / (index.count || 1);
    return { matches, progress, done, error };
  }

  work(): void {
    const { index, searcher } = this;
    if (!searcher || this.ended) return;
    while (this.running < SEARCH_CONCURRENCY && this.cursor < index.count) {
      const start = this.cursor;
      const end = index.runEnd(start, SEARCH_BATCH_BYTES);
      // More records are about to be found, and a batch of one would waste a message.
      if (end === index.count && !index.done && this.running > 0) return;
      this.cursor = end;
      this.runBatch(searcher, start, end).catch((error: unknown) => this.fail(error));
    }
    if (index.done && this.running === 0) {
      this.end();
      this.onChange();
    }
  }

  end(): void {
    this.ended = true;
    this.searcher?.close();
  }

  private async runBatch(searcher: Searcher, start: number, end: number): Promise<void> {
    this.running++;
    const { first } = this.index.fileOf(start);
    const findings = await searcher.search(await this.index.read(start, end));
    if (this.ended) return;
    // Scoring reports the records that cannot be read.
    for (const hit of findings)
      if ('match' in hit) this.matches.set(traceKey(first + hit.number - 1, hit.part), hit.match);
    this.searched += end - start;
    this.running--;
    this.work();
    this.onChange();
  }

  private fail(error: unknown): void {
    if (this.ended) return;
    this.error = describeFileError(error);
    this.end();
    this.onChange();
  }
}
