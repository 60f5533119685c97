import { LRUCache } from 'lru-cache';
import { pMapIterable } from 'p-map';
import { editSchema, type Edit } from '../annotations/annotations';
import { applyEdits, inverseOf } from '../annotations/apply-edits';
import { contentHash } from '../corpus/hash';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { parseOrExplain, type Problem } from '../formats/problem';
import { readRecord } from '../formats/read-record';
import { splitKey, traceKey, type TraceKey } from '../table/row';
import { withSimilarities, type Analyzer } from './analyzer';
import { BATCH_BYTES } from './scoring/scorer';
import type { Anchor } from './source-notes';
import type { RowInputs } from './source-rows';
import { withEdits } from './trace-stream';

/** Enough for two traces side by side and a step back. */
const RECENT_TRACES = 6;

type Similarity = Parameters<typeof withSimilarities>[1];

/** A source's whole traces, read and analysed when they are asked for. */
export class SourceTraces {
  private readonly recent = new LRUCache<
    TraceKey,
    Promise<{ trace: AnnotatedTrace; anchor: Anchor }>
  >({
    max: RECENT_TRACES,
  });
  /** Kept so that exports hold the curves that were on screen. */
  private readonly similarities = new Map<TraceKey, Similarity>();

  constructor(private readonly inputs: RowInputs) {}

  async trace(key: TraceKey): Promise<AnnotatedTrace> {
    const { trace, anchor } = await this.analysed(key);
    await this.inputs.notes.follow(anchor.path);
    const sidecar = await this.inputs.notes.sidecarOf(anchor.path);
    return this.withKnownSimilarity(applyEdits(trace, sidecar.editsOf(anchor.hash)), key);
  }

  async similarity(
    key: TraceKey,
    progress: Parameters<Analyzer['withSimilarity']>[1],
  ): Promise<Similarity> {
    const { trace } = await this.analysed(key);
    const { analyzer } = this.inputs.scorer;
    const { embedder, steps } = await analyzer.withSimilarity(
      this.withKnownSimilarity(trace, key),
      progress,
    );
    const similarity = { embedder: embedder ?? '', values: steps.map((step) => step.similarity) };
    this.similarities.set(key, similarity);
    return similarity;
  }

  /** Saves an edit, and returns how to take it back. */
  async annotate(key: TraceKey, given: Edit): Promise<{ anchor: Anchor; inverse: Edit }> {
    const edit = parseOrExplain(editSchema, given);
    const inverse = inverseOf(await this.trace(key), edit);
    const { anchor } = await this.analysed(key);
    await this.inputs.notes.edit(anchor, edit);
    return { anchor, inverse };
  }

  /** Every trace in order, in steady memory. `onProgress` gets the share that has been yielded. */
  async *all(
    onProgress: (share: number) => void,
    onProblem: (problem: Problem) => void,
  ): AsyncGenerator<AnnotatedTrace> {
    const { index, scorer, cache, notes } = this.inputs;
    await index.finished;
    await notes.reloadAll();
    index.problems.forEach(onProblem);
    function* runs() {
      for (let start = 0; start < index.count;)
        yield { start, end: (start = index.runEnd(start, BATCH_BYTES)) };
    }
    const score = async ({ start, end }: { start: number; end: number }) => ({
      start,
      sidecar: await notes.sidecarOf(index.fileOf(start).path),
      scored: await scorer.score(await index.read(start, end), true, await cache),
    });

    const { concurrency } = scorer;
    for await (const { start, sidecar, scored } of pMapIterable(runs(), score, { concurrency })) {
      onProgress(start / index.count);
      for (const [position, { entries }] of scored.entries()) {
        for (const [part, entry] of entries.entries()) {
          if ('problem' in entry) {
            onProblem(entry.problem);
            continue;
          }
          yield this.withKnownSimilarity(
            withEdits(entry, sidecar).trace(),
            traceKey(start + position, part),
          );
        }
      }
    }
  }

  private analysed(key: TraceKey) {
    const result = this.recent.get(key) ?? this.analyse(key);
    this.recent.set(key, result);
    result.catch(() => this.recent.delete(key));
    return result;
  }

  private async analyse(key: TraceKey) {
    const { index, scorer } = this.inputs;
    const { record, part } = splitKey(key);
    const [raw] = await index.read(record, record + 1);
    const entry = raw && readRecord(raw, raw.number, scorer.analyzer.reading)[part];
    if (!entry) throw new Error(`record ${record + 1} has no trace ${part + 1}`);
    if ('problem' in entry) throw new Error(`line ${entry.problem.line}: ${entry.problem.message}`);
    const trace = await scorer.analyzer.analyze(entry);
    return { trace, anchor: { path: index.fileOf(record).path, hash: contentHash(trace) } };
  }

  private withKnownSimilarity(trace: AnnotatedTrace, key: TraceKey): AnnotatedTrace {
    const similarity = this.similarities.get(key);
    return similarity ? withSimilarities(trace, similarity) : trace;
  }
}
