import { basename } from 'node:path';
import { RecordIndex } from '../corpus/record-index';
import { memoryCache } from '../corpus/score-cache';
import { messageOf, parseOrExplain, type Problem } from '../formats/problem';
import { createTableApi, type TableApi } from '../table/table-api';
import { Analyzer } from './analyzer';
import type { OpenRequest } from './engine-api';
import { analysisOptionsSchema } from './options';
import { Pace } from './scoring/pace';
import { BATCH_BYTES, Scorer } from './scoring/scorer';
import { SourceNotes } from './source-notes';
import { SourceRows, type RowInputs } from './source-rows';
import { SourceSearch } from './source-search';
import { SourceTraces } from './source-traces';
import type { Progress, SourceState } from './viewer-api';

const REPORT_EVERY_MS = 200;
const LISTED_PROBLEMS = 1000;

export const UNTRUSTED = 'Embedding models are not loaded in an untrusted workspace.';

export interface LoadedSource extends RowInputs {
  rows: SourceRows;
  traces: SourceTraces;
  search: SourceSearch;
  table: TableApi;
}

/** A file, folder or text that a viewer shows: indexed and scored in the background. */
export class OpenSource {
  readonly name: string;
  /** Rejects when the settings are faulty or name a model that cannot be loaded. */
  readonly loaded: Promise<LoadedSource>;
  /** Takes the progress of a model's download. */
  onDownload: (progress: Progress) => void;

  private parts?: LoadedSource;
  private failure?: Problem;
  private download?: Progress;
  private closed = false;
  private revision = 0;
  private annotationRevision = 0;
  private readonly pace = new Pace();
  private reported = { at: -Infinity, records: 0 };
  private reportTimer?: NodeJS.Timeout;
  private waiting: ((state: SourceState) => void)[] = [];

  constructor(
    private readonly generation: number,
    readonly request: OpenRequest,
    private readonly onChange: (state: SourceState) => void,
  ) {
    const { source } = request;
    this.name = 'path' in source ? basename(source.path) : source.name;
    this.onDownload = (progress) => {
      this.download = progress;
      this.changed();
    };
    this.loaded = this.load();
    this.loaded.catch((error: unknown) => {
      this.failure = { line: null, message: messageOf(error) };
      this.changed();
    });
  }

  /** Resolves when every record has been scored, or the source is closed. */
  finished(): Promise<SourceState> {
    if (this.done) return Promise.resolve(this.state());
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  async pause(paused: boolean): Promise<void> {
    const { rows } = await this.loaded;
    rows.paused = paused;
    rows.work();
    this.changed();
  }

  async close(): Promise<void> {
    this.closed = true;
    this.report();
    const parts = await this.loaded.catch(() => undefined);
    if (!parts) return;
    parts.rows.close();
    parts.search.search(null);
    parts.notes.close();
    parts.scorer.close();
    await parts.index.close();
    await (await parts.cache)?.close();
  }

  private async load(): Promise<LoadedSource> {
    const { source, options, proxy, mayEmbed } = this.request;
    const checked = parseOrExplain(analysisOptionsSchema, options, 'setting thinkscope');
    if (!mayEmbed && (checked.detector === 'embedding' || checked.tokenizer))
      throw new Error(UNTRUSTED);
    const analyzer = await Analyzer.load(checked, { proxy, onProgress: (p) => this.onDownload(p) });

    // This thread answers the viewer, so it scores no more than one batch itself.
    const scorer = new Scorer(analyzer, BATCH_BYTES);
    const cache = 'path' in source ? scorer.openCache(source.path) : Promise.resolve(memoryCache());
    const notes = new SourceNotes((hashes) => {
      this.annotationRevision++;
      rows.refresh(hashes);
      this.report();
    });
    const index = new RecordIndex(source, () => {
      rows.work();
      search.work();
      this.changed();
    });
    const search: SourceSearch = new SourceSearch(index, analyzer.reading, () => this.changed());
    const inputs = { index, scorer, cache, notes };
    const rows: SourceRows = new SourceRows(inputs, () => this.changed());
    const table = createTableApi({
      rows: () => rows.rows(),
      want: (keys) => rows.want(keys),
      search: (query) => search.search(query),
    });
    return (this.parts = { ...inputs, rows, traces: new SourceTraces(inputs), search, table });
  }

  private get done(): boolean {
    const { index, rows } = this.parts ?? {};
    return (
      this.closed || this.failure !== undefined || (!!index?.done && rows?.scored === index.count)
    );
  }

  /** The first record and the end are reported at once, the rest a few times a second. */
  private changed(): void {
    this.revision++;
    const first = this.reported.records === 0 && (this.parts?.index.count ?? 0) > 0;
    if (first || (this.done && this.waiting.length > 0)) return this.report();
    const wait = this.reported.at + REPORT_EVERY_MS - performance.now();
    this.reportTimer ??= setTimeout(() => this.report(), Math.max(0, wait));
  }

  private report(): void {
    clearTimeout(this.reportTimer);
    this.reportTimer = undefined;
    const state = this.state();
    this.reported = { at: performance.now(), records: state.records };
    if (!this.closed) this.onChange(state);
    if (state.done) for (const resolve of this.waiting.splice(0)) resolve(state);
  }

  private state(): SourceState {
    const { generation, name, done, revision, annotationRevision } = this;
    const { index, rows } = this.parts ?? {};
    const scoring = rows && { message: 'Scoring', share: rows.progress };
    return {
      ...{ generation, name, done, revision, annotationRevision },
      records: index?.count ?? 0,
      scored: rows?.scored ?? 0,
      traces: rows?.traces ?? 0,
      paused: rows?.paused ?? false,
      activity: done ? undefined : (scoring ?? this.download),
      secondsLeft: done || !rows || rows.paused ? undefined : this.pace.secondsLeft(rows.progress),
      problems: this.problems(),
    };
  }

  private problems(): Problem[] {
    if (!this.parts) return this.failure ? [this.failure] : [];
    const { index, notes, rows } = this.parts;
    const all = [...notes.problems, ...index.problems, ...[...rows.problems.values()].flat()];
    const listed = all
      .slice(0, LISTED_PROBLEMS)
      .sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
    const unlisted = all.length - listed.length;
    return unlisted > 0
      ? [...listed, { line: null, message: `and ${unlisted} more bad records` }]
      : listed;
  }
}
