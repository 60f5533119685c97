import { grade } from '../../answers/equality';
import type { AnnotatedTrace } from '../../exit/annotated-trace';
import { recordsOf, wellFormed, type DaisRecord } from './records';
import { decompose, type StageDrop } from './stages';

export type TraceDrop =
  | 'rejected'
  | 'truncated'
  | 'withheld'
  | 'no_question'
  | 'no_answer'
  | 'no_gold'
  | 'wrong'
  | 'ungradable'
  | 'ungrounded_answer'
  | 'too_few_stages';

type Counts<Reason extends string> = Partial<Record<Reason, number>>;

/** The contents of `manifest.json`. */
export interface Manifest {
  kind: 'dais';
  stage_source: 'heuristic';
  note: string;
  options: { unverified: boolean };
  /** Each distinct way in which the traces were analysed. */
  analyses: (Pick<AnnotatedTrace, 'detector'> &
    Pick<AnnotatedTrace['exit'], 'policy' | 'thresholds'>)[];
  counts: { traces: number; kept_traces: number; stages: number; records: number };
  dropped_traces_by_reason: Counts<TraceDrop>;
  dropped_stages_by_reason: Counts<StageDrop>;
  dropped_traces: { trace_id: string; reason: TraceDrop }[];
  unverified_traces: string[];
  /** Traces whose id was taken, with their place in the input, from 1. */
  renamed_traces: { trace_id: string; id: string; position: number }[];
}

const hasGold = (trace: AnnotatedTrace): trace is AnnotatedTrace & { gold: string } =>
  Boolean(trace.gold?.trim());

/** The answer that the stages end on. The user may have called right what does not read as gold. */
function answerOf({ answer, gold, question, verdict }: AnnotatedTrace): string {
  const isCorrected = verdict === 'right' && grade(answer, gold, question) !== 'right';
  return (isCorrected && gold?.trim()) || (answer ?? '');
}

function unusable(trace: AnnotatedTrace, answer: string, unverified: boolean): TraceDrop | null {
  if (trace.annotations?.decision === 'rejected') return 'rejected';
  if (trace.status !== 'complete') return trace.status;
  if (trace.question.trim() === '') return 'no_question';
  if (answer === '') return 'no_answer';
  if (trace.verdict === 'wrong') return 'wrong';
  if (!hasGold(trace)) return unverified ? null : 'no_gold';
  return trace.verdict === 'right' ? null : 'ungradable';
}

function count<Reason extends string>(counts: Counts<Reason>, reason: Reason): void {
  counts[reason] = (counts[reason] ?? 0) + 1;
}

/** Turns traces into DAIS records one at a time, and keeps account of what was left out. */
export class DaisDataset {
  readonly manifest: Manifest;
  /** For each id in use, the last number that was added to tell a namesake from it. */
  private readonly ids = new Map<string, number>();
  private readonly analyses = new Set<string>();

  constructor(options: Manifest['options']) {
    this.manifest = {
      kind: 'dais',
      stage_source: 'heuristic',
      note: 'The stages were cut from each trace by rules. No teacher model wrote or checked them.',
      options,
      analyses: [],
      counts: { traces: 0, kept_traces: 0, stages: 0, records: 0 },
      dropped_traces_by_reason: {},
      dropped_stages_by_reason: {},
      dropped_traces: [],
      unverified_traces: [],
      renamed_traces: [],
    };
  }

  /** The trace's records; none if it is dropped. */
  add(trace: AnnotatedTrace): DaisRecord[] {
    const { manifest } = this;
    manifest.counts.traces++;
    this.noteAnalysis(trace);
    const id = this.uniqueId(wellFormed(trace.id));
    const answer = answerOf(trace);
    const reason = unusable(trace, answer, manifest.options.unverified);
    if (reason !== null) return this.drop(id, reason);
    const { stages, dropped, reachesAnswer } = decompose(trace, answer);
    if (!reachesAnswer) return this.drop(id, 'ungrounded_answer');
    for (const cause of dropped) count(manifest.dropped_stages_by_reason, cause);
    if (stages.length === 0) return this.drop(id, 'too_few_stages');
    if (!hasGold(trace)) manifest.unverified_traces.push(id);
    const records = recordsOf(trace, id, stages, hasGold(trace) ? trace.gold : answer);
    manifest.counts.kept_traces++;
    manifest.counts.stages += stages.length;
    manifest.counts.records += records.length;
    return records;
  }

  private drop(id: string, reason: TraceDrop): [] {
    this.manifest.dropped_traces.push({ trace_id: id, reason });
    count(this.manifest.dropped_traces_by_reason, reason);
    return [];
  }

  private noteAnalysis({ detector, exit: { policy, thresholds } }: AnnotatedTrace): void {
    const analysis = { detector, policy, thresholds };
    const key = JSON.stringify(analysis);
    if (!this.analyses.has(key)) this.manifest.analyses.push(analysis);
    this.analyses.add(key);
  }

  private uniqueId(id: string): string {
    let unique = id;
    let copy = this.ids.get(id) ?? 1;
    while (this.ids.has(unique)) unique = `${id}#${++copy}`;
    this.ids.set(unique, 1).set(id, copy);
    if (unique !== id) {
      this.manifest.renamed_traces.push({
        trace_id: unique,
        id,
        position: this.manifest.counts.traces,
      });
    }
    return unique;
  }
}
