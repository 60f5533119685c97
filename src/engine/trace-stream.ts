import { pMapIterable } from 'p-map';
import { applyEdits } from '../annotations/apply-edits';
import { recordBatches, type Batch } from '../corpus/record-batches';
import type { ScoreCache } from '../corpus/score-cache';
import { Sidecar } from '../corpus/sidecar';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import type { Problem } from '../formats/problem';
import type { RolePaths } from '../formats/roles';
import type { Source } from '../formats/source';
import type { TraceLine } from './scoring/score-records';
import { BATCH_BYTES, type Scorer } from './scoring/scorer';

/** An annotated trace in whichever form is at hand, converted only when the other is asked for. */
export interface LazyTrace {
  trace(): AnnotatedTrace;
  /** With its line end. */
  line(): Uint8Array | string;
}

export type Streamed =
  { result: LazyTrace; paths: RolePaths; progress: number | undefined } | { problem: Problem };

export function lazyTrace(trace: AnnotatedTrace): LazyTrace {
  return { trace: () => trace, line: () => `${JSON.stringify(trace)}\n` };
}

export function withEdits({ hash, json }: TraceLine, sidecar: Sidecar): LazyTrace {
  let parsed: AnnotatedTrace | undefined;
  const trace = () => (parsed ??= JSON.parse(new TextDecoder().decode(json)) as AnnotatedTrace);
  const edits = sidecar.editsOf(hash);
  return edits.length > 0 ? lazyTrace(applyEdits(trace(), edits)) : { trace, line: () => json };
}

/** Analyses a source from start to end in steady memory, in order, with the user's annotations. */
export async function* streamTraces(source: Source, scorer: Scorer): AsyncGenerator<Streamed> {
  const path = 'path' in source ? source.path : null;
  const sidecar = await Sidecar.open(path);
  for (const problem of sidecar.problems) yield { problem };

  let cache: Promise<ScoreCache | undefined> | undefined;
  const score = async (batch: Batch): Promise<Streamed[]> => {
    // A file that fits one batch is scored faster than a cache is opened.
    if (path && (batch.full || scorer.analyzer.detector.info.embedder))
      cache ??= scorer.openCache(path);
    const scored = await scorer.score(batch.records, true, await cache);
    const progress = batch.records.at(-1)?.progress;
    const results = scored
      .flatMap(({ entries }) => entries)
      .map((entry) =>
        'problem' in entry
          ? entry
          : { result: withEdits(entry, sidecar), paths: entry.paths, progress },
      );
    return batch.problem ? [...results, { problem: batch.problem }] : results;
  };
  try {
    const { concurrency } = scorer;
    const options = { concurrency, backpressure: 2 * concurrency };
    for await (const results of pMapIterable(recordBatches(source, BATCH_BYTES), score, options))
      yield* results;
  } finally {
    await (await cache)?.close();
  }
}
