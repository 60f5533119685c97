import { setImmediate as nextTurn } from 'node:timers/promises';
import { withThresholds } from '../exit/replay';
import { traceRow } from '../exit/trace-row';
import { writeExport } from '../exports/output-folder';
import { previewExport } from '../exports/preview';
import { EXPORTERS } from '../exports/registry';
import type { EngineApi, EngineEvents, ExportRequest, Id } from './engine-api';
import { findExporter, runExporter } from './exporting';
import { OpenSource } from './open-source';

const PROGRESS_STEPS = 100;

export function createEngine(events: EngineEvents): EngineApi {
  const sources = new Map<Id, OpenSource>();
  const jobs = new Map<Id, AbortController>();

  function sourceOf(id: Id): OpenSource {
    const source = sources.get(id);
    if (!source) throw new Error('the traces have been closed or read again');
    return source;
  }

  async function asJob<T>(job: Id, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    jobs.set(job, controller);
    try {
      return await work(controller.signal);
    } finally {
      jobs.delete(job);
    }
  }

  async function chosenTraces({ source: id, trace }: ExportRequest) {
    if (trace !== undefined) return [sourceOf(id).trace(trace)];
    await sourceOf(id).finished;
    // Looked up again: a source that was closed meanwhile holds only some of its traces.
    return sourceOf(id).traces;
  }

  function startExport(job: Id, request: ExportRequest, signal: AbortSignal) {
    async function* traces() {
      const chosen = await chosenTraces(request);
      const reportEvery = Math.ceil(chosen.length / PROGRESS_STEPS);
      for (const [index, trace] of chosen.entries()) {
        if (index % reportEvery === 0) {
          const message = `Trace ${index + 1} of ${chosen.length}`;
          events.progress(job, { message, share: index / chosen.length });
        }
        await nextTurn();
        signal.throwIfAborted();
        yield withThresholds(trace, request.thresholds);
      }
    }
    const { name } = sourceOf(request.source);
    return runExporter(findExporter(request.kind), traces(), request.options, name);
  }

  return {
    open(id, request) {
      const source = new OpenSource(id, request, (state) => events.sourceChanged(id, state));
      sources.set(id, source);
      return source.finished;
    },

    close(id) {
      sources.get(id)?.close();
      sources.delete(id);
    },

    rows: (id, start, thresholds) =>
      sourceOf(id)
        .traces.slice(start)
        .map((trace, index) => traceRow(trace, start + index, thresholds)),

    trace: (id, index) => sourceOf(id).trace(index),

    similarity: (job, id, index) =>
      asJob(job, (signal) =>
        sourceOf(id).similarity(index, signal, (progress) => events.progress(job, progress)),
      ),

    exportKinds: () =>
      EXPORTERS.map(({ kind, title, description, reviewFile, options }) => ({
        kind,
        title,
        description,
        reviewed: reviewFile !== undefined,
        acceptsUnverified: 'unverified' in options.shape,
      })),

    countWithoutGold: async (request) =>
      (await chosenTraces(request)).filter(({ gold }) => gold === null).length,

    previewExport: (job, request) =>
      asJob(job, (signal) =>
        previewExport(startExport(job, request, signal), findExporter(request.kind).reviewFile),
      ),

    writeExport: (job, request, folder) =>
      asJob(job, (signal) => {
        const { source } = sourceOf(request.source).request;
        const inputs = 'path' in source ? [source.path] : [];
        return writeExport(startExport(job, request, signal), folder, inputs);
      }),

    cancel: (job) => jobs.get(job)?.abort(),
  };
}
