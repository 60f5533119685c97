import { setImmediate as nextTurn } from 'node:timers/promises';
import { applyEdits } from '../annotations/apply-edits';
import type { RecordIndex } from '../corpus/record-index';
import type { ScoreCache } from '../corpus/score-cache';
import type { Thresholds } from '../exit/thresholds';
import { describeFileError } from '../formats/file-error';
import type { Problem } from '../formats/problem';
import {
  splitKey,
  traceKey,
  traceRow,
  type PendingRow,
  type TraceKey,
  type TraceRow,
} from '../table/row';
import { decodeDigest } from './scoring/digest';
import { BATCH_BYTES, type Scorer } from './scoring/scorer';
import type { SourceNotes } from './source-notes';

export interface RowInputs {
  index: RecordIndex;
  scorer: Scorer;
  cache: Promise<ScoreCache | undefined>;
  notes: SourceNotes;
}

interface RecordRows {
  rows: TraceRow[];
  hashes: string[];
}

/** Scores a source's records into rows, those on screen first, and keeps the rows up to date. */
export class SourceRows {
  /** While paused, only the rows on screen are scored. */
  paused = false;
  traces = 0;
  readonly problems = new Map<number, Problem[]>();

  private readonly byRecord: (RecordRows | undefined)[] = [];
  /** Records that are up to date (true), or being brought up to date by the batch named. */
  private current = new Map<number, true | symbol>();
  private currentBytes = 0;
  private currentCount = 0;
  private thresholds: Partial<Thresholds> = {};
  private wanted: number[] = [];
  private cursor = 0;
  private running = 0;
  private closed = false;
  private flattened?: { records: number; rows: (TraceRow | PendingRow)[] };
  /** Thousands of rows share one text. */
  private readonly methods = new Map<string, string>();

  constructor(
    private readonly inputs: RowInputs,
    private readonly onChange: () => void,
  ) {}

  /** How many records have rows that are up to date. */
  get scored(): number {
    return this.currentCount;
  }

  /** From 0 to 1, by size. */
  get progress(): number {
    const { index } = this.inputs;
    return index.bytes === 0 ? 0 : (index.progress * this.currentBytes) / index.bytes;
  }

  rows(): readonly (TraceRow | PendingRow)[] {
    const records = this.inputs.index.count;
    if (this.flattened?.records !== records) {
      const rows: (TraceRow | PendingRow)[] = [];
      for (let record = 0; record < records; record++) {
        for (const row of this.byRecord[record]?.rows ?? [{ key: record, pending: true as const }])
          rows.push(row);
      }
      this.flattened = { records, rows };
    }
    return this.flattened.rows;
  }

  want(keys: TraceKey[]): void {
    this.wanted = keys.map((key) => splitKey(key).record);
    this.work();
  }

  /** Rows keep their old values until they are decided again, from the cache. */
  setThresholds(thresholds: Partial<Thresholds>): void {
    if (JSON.stringify(thresholds) === JSON.stringify(this.thresholds)) return;
    this.thresholds = thresholds;
    this.current = new Map();
    this.currentBytes = this.currentCount = this.cursor = 0;
    this.work();
    this.onChange();
  }

  /** Brings the rows of these traces up to date with their annotations. */
  refresh(hashes: string[]): void {
    const changed = new Set(hashes);
    this.byRecord.forEach((scored, record) => {
      if (!scored?.hashes.some((hash) => changed.has(hash))) return;
      if (this.current.get(record) === true) this.count(record, -1);
      this.current.delete(record);
      this.cursor = Math.min(this.cursor, record);
      this.wanted.unshift(record);
    });
    this.work();
  }

  /** Starts as many batches as there is room for. */
  work(): void {
    const { index, scorer } = this.inputs;
    const due = (record: number) => record < index.count && !this.current.has(record);
    while (!this.closed && this.running < scorer.concurrency) {
      while (this.current.has(this.cursor)) this.cursor++;
      const start = this.wanted.find(due) ?? (this.paused ? Infinity : this.cursor);
      if (!due(start)) return;
      const end = index.runEnd(start, BATCH_BYTES, due);
      // More records are about to be found, and a batch of one would waste a message.
      if (end === index.count && !index.done && this.running > 0) return;
      void this.runBatch(start, end);
    }
  }

  close(): void {
    this.closed = true;
  }

  private async runBatch(start: number, end: number): Promise<void> {
    const batch = Symbol();
    for (let record = start; record < end; record++) this.current.set(record, batch);
    this.running++;
    const results = await this.score(start, end).catch((error: unknown) => {
      const problems = [{ line: null, message: describeFileError(error) }];
      return Array.from({ length: end - start }, (_, i) => ({
        rows: [],
        hashes: [],
        problems: i ? [] : problems,
      }));
    });

    results.forEach(({ problems, ...scored }, position) => {
      const record = start + position;
      // The thresholds or the annotations changed meanwhile, and another batch has the record.
      if (this.current.get(record) !== batch) return;
      this.traces += scored.rows.length - (this.byRecord[record]?.rows.length ?? 0);
      this.byRecord[record] = scored;
      if (problems.length > 0) this.problems.set(record, problems);
      else this.problems.delete(record);
      this.current.set(record, true);
      this.count(record, 1);
    });
    this.flattened = undefined;
    // Cached batches never wait for a thread, and would keep the viewer's requests out.
    await nextTurn();
    this.running--;
    this.work();
    this.onChange();
  }

  private async score(
    start: number,
    end: number,
  ): Promise<(RecordRows & { problems: Problem[] })[]> {
    const { index, scorer, cache, notes } = this.inputs;
    const { path, name } = index.fileOf(start);
    const sidecar = await notes.sidecarOf(path);
    const scored = await scorer.score(await index.read(start, end), false, await cache);

    return scored.map(({ digest }, position) => {
      const result = { rows: [] as TraceRow[], hashes: [] as string[], problems: [] as Problem[] };
      decodeDigest(digest).forEach((entry, part) => {
        if ('problem' in entry) return void result.problems.push({ file: name, ...entry.problem });
        const decided = scorer.analyzer.decide(entry.outline, this.thresholds);
        const edited = applyEdits(decided, sidecar.editsOf(entry.hash));
        const row = traceRow(edited, traceKey(start + position, part), name);
        row.method = this.methods.get(row.method) ?? row.method;
        this.methods.set(row.method, row.method);
        result.rows.push(row);
        result.hashes.push(entry.hash);
      });
      return result;
    });
  }

  private count(record: number, sign: 1 | -1): void {
    this.currentCount += sign;
    this.currentBytes += sign * this.inputs.index.byteLength(record);
  }
}
