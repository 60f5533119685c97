import type { Command } from 'commander';
import { embedderOptionsSchema } from '../embedders/options';
import { Analyzer } from '../engine/analyzer';
import { analysisOptionsSchema, type AnalysisOptions } from '../engine/options';
import { Pace } from '../engine/scoring/pace';
import { Scorer } from '../engine/scoring/scorer';
import { lazyTrace, streamTraces, type LazyTrace } from '../engine/trace-stream';
import { thresholdsSchema } from '../exit/thresholds';
import { messageOf } from '../formats/problem';
import { readOptionsSchema, type Reading } from '../formats/options';
import { FROM_GOLD_FILE } from '../formats/roles';
import type { Source } from '../formats/source';
import { counted, percent, timeLeft } from '../trace/wording';
import { addFlags } from './flags';
import { FILES_ARGUMENT, reportProblem } from './sources';
import { clearStatus, showDownload, showStatus, warn } from './terminal';

const STATUS_EVERY_MS = 100;

/** Gives a command the input files and the analysis flags. Returns a reader of the flags. */
export function acceptTraces(command: Command): () => AnalysisOptions {
  command.argument(...FILES_ARGUMENT);
  return addFlags(command, analysisOptionsSchema, (key) => {
    if (key in thresholdsSchema.shape) return 'Thresholds:';
    if (key in readOptionsSchema.shape) return 'Reading:';
    return key in embedderOptionsSchema.shape ? 'Embedder:' : 'Analysis:';
  });
}

/** Analyses each source in order. What cannot be read is reported, and makes the exit status 1. */
export async function* analyzeFiles(
  sources: Source[],
  options: AnalysisOptions,
  wanted: (trace: LazyTrace) => boolean = () => true,
): AsyncGenerator<LazyTrace> {
  const analyzer = await Analyzer.load(options, { onProgress: showDownload });
  const { threshold, embedder } = analyzer.detector.info;
  if (threshold === null && options.redundancy === undefined) {
    warn(`No threshold is known for ${embedder}, so no step is flagged. Set --redundancy.`);
  }
  if (options.embedding_window && !embedder)
    warn('--embedding-window applies only to --detector embedding.');
  let embed = Boolean(
    options.embedder ?? options.embedder_url ?? options.embedder_preset ?? embedder,
  );

  const scorer = new Scorer(analyzer);
  const showProgress = progressLine();
  const unmet = choicesToMeet(analyzer.reading);
  try {
    for (const [position, source] of sources.entries()) {
      for await (const streamed of streamTraces(source, scorer)) {
        if ('problem' in streamed) {
          reportProblem(source, streamed.problem);
          continue;
        }
        let { result } = streamed;
        for (const [role, path] of Object.entries(streamed.paths)) {
          if (role !== 'gold' || !options.gold || path === FROM_GOLD_FILE) unmet.delete(role);
        }
        showProgress(streamed.progress && (position + streamed.progress) / sources.length);
        if (!wanted(result)) continue;
        try {
          if (embed) result = lazyTrace(await analyzer.withSimilarity(result.trace()));
        } catch (error) {
          warn(`Similarity is left out: ${messageOf(error)}`);
          embed = false;
        }
        yield result;
      }
    }
    for (const warning of unmet.values()) warn(warning);
  } finally {
    scorer.close();
    clearStatus();
  }
}

/** For each role that the user pointed somewhere, what to say if no trace turns out to have it. */
function choicesToMeet({ fields = {}, gold }: Reading): Map<string, string> {
  const paths = Object.entries(fields).filter(([, path]) => path);
  const warnings = new Map(
    paths.map(([role, path]) => [role, `No record has a ${role} at ${path}.`]),
  );
  if (gold) warnings.set('gold', 'No trace matches an id or a question in the gold file.');
  return warnings;
}

/** Returns what to call after each trace, with the share of the input that is done if it is known. */
function progressLine(): (share: number | undefined) => void {
  const pace = new Pace();
  let count = 0;
  let shownAt = performance.now();
  return (share) => {
    count++;
    if (performance.now() - shownAt < STATUS_EVERY_MS) return;
    shownAt = performance.now();
    const seconds = share && pace.secondsLeft(share);
    const parts = [
      `Analysed ${counted(count, 'trace')}`,
      share && percent(share),
      seconds && timeLeft(seconds),
    ];
    showStatus(parts.filter(Boolean).join(', '));
  };
}
