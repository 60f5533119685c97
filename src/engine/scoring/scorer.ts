import { join, resolve } from 'node:path';
import { hashOf } from '../../corpus/hash';
import type { NumberedRecord } from '../../corpus/record-index';
import { diskCache, type ScoreCache } from '../../corpus/score-cache';
import { cacheFolder } from '../../corpus/user-folders';
import { THREADS, WorkerPool } from '../../corpus/worker-pool';
import type { Analyzer } from '../analyzer';
import { scoreRecords, type ScoredRecord, type ScoringTask } from './score-records';

/** About 40 ms of scoring: long enough to pay for a message, short enough to cancel or jump past. */
export const BATCH_BYTES = 256 * 1024;
/** Less than this is scored in the time that threads take to start. */
const UNTHREADED_BYTES = 1024 * 1024;

/** Scores batches of records on all cores, and takes what it can from a cache. */
export class Scorer {
  /** How many batches keep it busy. */
  readonly concurrency: number;
  private readonly pool?: WorkerPool<ScoringTask, ScoredRecord[]>;
  private scoredBytes = 0;

  constructor(
    readonly analyzer: Analyzer,
    private readonly unthreadedBytes = UNTHREADED_BYTES,
  ) {
    const { options, reading, detector } = analyzer;
    // An embedder has threads of its own, and its runtime is not safe in several workers.
    if (THREADS > 1 && !detector.info.embedder) {
      this.pool = new WorkerPool('scoring-thread.js', { options, reading });
    }
    this.concurrency = this.pool ? 2 * THREADS : 1;
  }

  /** The cache for a file or folder, unless it cannot be written. */
  async openCache(path: string): Promise<ScoreCache | undefined> {
    // An embedder that fails here fails again on each record, where it is reported.
    const key = await this.analyzer.scoringKey().catch(() => undefined);
    if (key === undefined) return undefined;
    return diskCache(join(cacheFolder(), 'scores'), hashOf(resolve(path), key));
  }

  async score(
    records: NumberedRecord[],
    whole: boolean,
    cache: ScoreCache | undefined,
  ): Promise<ScoredRecord[]> {
    const items = await Promise.all(
      records.map(async (record) => {
        const key = cache ? recordKey(record) : '';
        return { record, key, digest: await cache?.get(key) };
      }),
    );
    const needed = items.filter(({ digest }) => whole || digest === undefined);
    const results = await this.run({ records: needed, whole });

    const fresh = new Map(needed.map((item, index) => [item, results[index]]));
    const scored = items.map(
      (item) => fresh.get(item) ?? { digest: item.digest ?? '', faulty: false, entries: [] },
    );
    await cache?.put(
      items.flatMap(({ key, digest: cached }, index) => {
        const result = scored[index];
        return cached !== undefined || !result || result.faulty ? [] : [[key, result.digest]];
      }),
    );
    return scored;
  }

  close(): void {
    this.pool?.close();
  }

  private run({ records, whole }: ScoringTask): Promise<ScoredRecord[]> {
    this.scoredBytes += records.reduce((sum, { record }) => sum + record.json.length, 0);
    if (!this.pool || records.length === 0 || this.scoredBytes <= this.unthreadedBytes) {
      return scoreRecords(this.analyzer, { records, whole });
    }
    // A record is a view of a larger chunk, all of which a message would copy.
    const copies = records.map(({ record, digest }) => ({
      record: { ...record, json: new Uint8Array(record.json) },
      digest,
    }));
    return this.pool.run(
      { records: copies, whole },
      copies.map(({ record }) => record.json.buffer),
    );
  }
}

/** A record's number is part of its key, because it is the id of a trace that has none. */
function recordKey({ json, number, shared }: NumberedRecord): string {
  return hashOf(json, JSON.stringify([number, shared]));
}
