import { withThresholds } from '../exit/replay';
import { writeExport } from '../exports/output-folder';
import { previewExport } from '../exports/preview';
import { EXPORTERS } from '../exports/registry';
import { messageOf, type Problem } from '../formats/problem';
import type { TraceRow } from '../table/row';
import { counted } from '../trace/wording';
import type { EngineApi, EngineEvents, ExportRequest, Id } from './engine-api';
import { findExporter, runExporter } from './exporting';
import { OpenSource, UNTRUSTED } from './open-source';
import { originOf } from './origin';

export function createEngine(events: EngineEvents): EngineApi {
  const sources = new Map<Id, OpenSource>();
  const jobs = new Map<Id, AbortController>();

  function sourceOf(id: Id): OpenSource {
    const source = sources.get(id);
    if (!source) throw new Error('the traces have been closed or read again');
    return source;
  }

  const loaded = (id: Id) => sourceOf(id).loaded;

  /** Every row, once all are scored. */
  async function allRows(id: Id): Promise<TraceRow[]> {
    await sourceOf(id).pause(false);
    await sourceOf(id).finished();
    return (await loaded(id)).rows.rows().filter((row) => 'id' in row);
  }

  async function asJob<T>(job: Id, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    jobs.set(job, controller);
    const { signal } = controller;
    try {
      return await work(signal);
    } finally {
      jobs.delete(job);
    }
  }

  async function* startExport(job: Id, request: ExportRequest, signal: AbortSignal) {
    const unread: Problem[] = [];
    async function* chosenTraces() {
      const { traces } = await loaded(request.source);
      const chosen =
        request.trace === undefined
          ? traces.all(
              (share) => events.progress(job, { message: '', share }),
              (problem) => unread.push(problem),
            )
          : [await traces.trace(request.trace)];
      for await (const trace of chosen) {
        signal.throwIfAborted();
        yield withThresholds(trace, request.thresholds);
      }
    }
    const { name } = sourceOf(request.source);
    const summary = yield* runExporter(
      findExporter(request.kind),
      chosenTraces(),
      request.options,
      name,
    );
    if (!unread[0]) return summary;
    const omission = `${counted(unread.length, 'record')} could not be read (${unread[0].message})`;
    return { ...summary, headline: `${summary.headline}; ${omission}` };
  }

  return {
    open(id, request) {
      const source = new OpenSource(id, request, (state) => events.sourceChanged(id, state));
      sources.set(id, source);
      return source.finished();
    },

    async close(id) {
      const source = sources.get(id);
      sources.delete(id);
      await source?.close();
    },

    async table(id, question, parameters) {
      const { table } = await loaded(id);
      if (!Object.hasOwn(table, question)) throw new Error(`the table has no "${question}"`);
      return (table[question] as (...parameters: unknown[]) => unknown)(...parameters);
    },

    setThresholds: async (id, thresholds) => (await loaded(id)).rows.setThresholds(thresholds),

    pause: (id, paused) => sourceOf(id).pause(paused),

    trace: async (id, key) => (await loaded(id)).traces.trace(key),

    origin: async (id, key) => originOf(await loaded(id), key),

    async findTrace(id, traceId, likelyKey) {
      const { traces } = await loaded(id);
      const likely = likelyKey === null ? null : await traces.trace(likelyKey).catch(() => null);
      if (likely?.id === traceId) return likelyKey;
      return (await allRows(id)).find((row) => row.id === traceId)?.key ?? null;
    },

    annotate: async (id, key, edit) => (await loaded(id)).traces.annotate(key, edit),

    amend: async (id, anchor, edit) => (await loaded(id)).notes.edit(anchor, edit),

    similarity: (job, id, key) =>
      asJob(job, async (signal) => {
        const source = sourceOf(id);
        if (!source.request.mayEmbed) return { missing: UNTRUSTED };
        const { traces } = await source.loaded;
        const total = (await traces.trace(key)).steps.length;
        source.onDownload = (progress) => events.progress(job, progress);
        const onProgress = (done: number) =>
          events.progress(job, { message: 'Embedding steps', share: done / total });
        return traces
          .similarity(key, { signal, onProgress })
          .catch((error: unknown) => ({ missing: messageOf(error) }));
      }),

    exportKinds: () =>
      EXPORTERS.map(({ kind, title, description, reviewFile, options }) => ({
        kind,
        title,
        description,
        reviewed: reviewFile !== undefined,
        acceptsUnverified: 'unverified' in options.shape,
      })),

    async countWithoutGold({ source, trace }) {
      if (trace === undefined)
        return (await allRows(source)).filter(({ hasGold }) => !hasGold).length;
      return Number((await (await loaded(source)).traces.trace(trace)).gold === null);
    },

    previewExport: (job, request) =>
      asJob(job, (signal) =>
        previewExport(startExport(job, request, signal), findExporter(request.kind).reviewFile),
      ),

    writeExport: (job, request, folder) =>
      asJob(job, async (signal) => {
        const { index } = await loaded(request.source);
        await index.finished;
        const inputs = index.files.flatMap(({ path }) => path ?? []);
        return writeExport(startExport(job, request, signal), folder, inputs);
      }),

    cancel: (job) => jobs.get(job)?.abort(),
  };
}
