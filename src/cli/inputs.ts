import type { Command } from 'commander';
import { embedderOptionsSchema } from '../embedders/options';
import { Analyzer } from '../engine/analyzer';
import { analysisOptionsSchema, type AnalysisOptions } from '../engine/options';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { thresholdsSchema } from '../exit/thresholds';
import { messageOf } from '../formats/problem';
import type { Source } from '../formats/source';
import { counted } from '../trace/wording';
import { addFlags } from './flags';
import { clearStatus, showDownload, showStatus, warn } from './terminal';

/** Gives a command the input files and the analysis flags. Returns a reader of the flags. */
export function acceptTraces(command: Command): () => AnalysisOptions {
  command.argument(
    '<FILE...>',
    'text, Markdown, JSON or JSON Lines, also gzipped; - is standard input',
  );
  return addFlags(command, analysisOptionsSchema, (key) => {
    if (key in thresholdsSchema.shape) return 'Thresholds:';
    return key in embedderOptionsSchema.shape ? 'Embedder:' : 'Analysis:';
  });
}

/** Analyses each file in order. What cannot be read is reported, and makes the exit status 1. */
export async function* analyzeFiles(
  files: string[],
  options: AnalysisOptions,
  wanted: (trace: AnnotatedTrace) => boolean = () => true,
): AsyncGenerator<AnnotatedTrace> {
  const analyzer = new Analyzer(options, { onProgress: showDownload });
  const { detector, thresholds } = await analyzer.method();
  if (thresholds.redundancy === null) {
    warn(
      `No threshold is known for ${detector.info.embedder}, so no step is flagged. Set --redundancy.`,
    );
  }
  let embed = Boolean(options.embedder ?? options.embedder_url ?? detector.info.embedder);

  let count = 0;
  for (const file of files) {
    const source: Source =
      file === '-' ? { name: 'standard input', bytes: process.stdin } : { path: file };
    const name = 'name' in source ? source.name : file;
    for await (const result of analyzer.analyzeSource(source)) {
      if ('problem' in result) {
        const { line, message } = result.problem;
        warn(`${name}: ${line === null ? '' : `line ${line}: `}${message}`);
        process.exitCode = 1;
        continue;
      }
      let { trace } = result;
      showStatus(`Analysed ${counted(++count, 'trace')}`);
      if (!wanted(trace)) continue;
      try {
        if (embed) trace = await analyzer.withSimilarity(trace);
      } catch (error) {
        warn(`Similarity is left out: ${messageOf(error)}`);
        embed = false;
      }
      yield trace;
    }
  }
  clearStatus();
}
