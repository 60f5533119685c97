import type { Reading } from '../../formats/options';
import type { TextQuery } from '../../table/row-source';
import { queryPattern } from '../../table/text-search';
import type { ByteRange } from '../line-range';
import type { NumberedRecord } from '../record-index';
import { THREADS, WorkerPool } from '../worker-pool';
import { needOf } from './needs';
import type { Finding } from './search-records';
import { buffersOf, packed } from './search-tasks';
import type { SearchSetUp, SearchTask, SiftedRange } from './search-tasks';

/** An ordinary pattern takes under a millisecond on a trace. */
const PATIENCE_SECONDS = 3;
const CHECKS_PER_SECOND = 4;
const TOO_SLOW = `the search was stopped, because it took over ${PATIENCE_SECONDS} s on one trace; simplify the regular expression (nested repeats such as (a+)+ are the usual cause)`;

export const SEARCH_BATCH_BYTES = 2 * 1024 * 1024;
/** How many tasks keep the threads busy. */
export const SEARCH_CONCURRENCY = 3 * THREADS;

/** One query, run on threads, where a regular expression that runs away can be stopped. */
export class Searcher {
  private readonly pool: WorkerPool<SearchTask, SiftedRange | Finding[]>;
  private stopped?: Error;

  private constructor(setUp: SearchSetUp) {
    this.pool = new WorkerPool('search-thread.js', setUp);
  }

  /** Throws if the query is invalid. */
  static async start(query: TextQuery, reading: Reading): Promise<Searcher> {
    queryPattern(query);
    return new Searcher({ query, need: await needOf(query), reading });
  }

  sift(range: ByteRange): Promise<SiftedRange> {
    return this.run({ range }) as Promise<SiftedRange>;
  }

  /** Records that came from `sift` are handed over, and cannot be used again. */
  async search(given: NumberedRecord[], sifted = false): Promise<Finding[]> {
    if (given.length === 0) return [];
    const records = sifted ? given : packed(given);
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const watch = this.watch(pulse);
    try {
      return (await this.run({ records, sifted, pulse }, buffersOf(records))) as Finding[];
    } finally {
      clearInterval(watch);
    }
  }

  /** Tasks that are under way, and later ones, reject. */
  close(cause = new Error('the search has ended')): void {
    this.stopped ??= cause;
    this.pool.close();
  }

  private async run(task: SearchTask, transfer?: ArrayBuffer[]) {
    if (this.stopped) throw this.stopped;
    return this.pool.run(task, transfer).catch((error: unknown) => {
      throw this.stopped ?? error;
    });
  }

  /** It counts checks rather than reading the clock, which runs on while a laptop sleeps. */
  private watch(pulse: Int32Array): NodeJS.Timeout {
    let [last, unchanged] = [0, 0];
    return setInterval(() => {
      const beat = Atomics.load(pulse, 0);
      unchanged = beat === last && beat % 2 === 1 ? unchanged + 1 : 0;
      last = beat;
      if (unchanged >= PATIENCE_SECONDS * CHECKS_PER_SECOND) this.close(new Error(TOO_SLOW));
    }, 1000 / CHECKS_PER_SECOND);
  }
}
