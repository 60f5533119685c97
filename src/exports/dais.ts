import * as z from 'zod';
import { DaisDataset, type Manifest, type TraceDrop } from '../datasets/dais/dataset';
import type { StageDrop } from '../datasets/dais/stages';
import { counted } from '../trace/wording';
import type { Exporter, ExportSummary } from './exporter';

const options = z.object({
  unverified: z
    .boolean()
    .default(false)
    .describe("Where there is no gold answer, use the trace's own and mark it unverified"),
});

const TRACE_DROPS: Record<TraceDrop, string> = {
  rejected: 'you rejected it',
  truncated: 'the thinking never ended',
  withheld: 'the provider hid the thinking',
  no_question: 'no question',
  no_answer: 'no final answer found',
  no_gold: "no gold answer (--unverified uses the trace's own)",
  wrong: 'wrong answer',
  ungradable: 'the answer could not be compared with gold',
  ungrounded_answer: 'no step that counts reaches the answer',
  too_few_stages: 'fewer than two usable stages',
};

const STAGE_DROPS: Record<StageDrop, string> = {
  ungrounded: 'not found in a step that made progress',
  restates_given: 'restates the task',
  dead_end: 'its result is never used',
  undefined_symbol: 'uses a symbol that is never defined',
  unexplained: 'starts from a formula that comes from nowhere',
  reveals_own_answer: "an input would give a stage's answer away",
  reveals_final_answer: 'would give the final answer away',
  duplicate: 'repeats another stage',
};

function dropLines<Reason extends string>(
  noun: string,
  counts: Partial<Record<Reason, number>>,
  causes: Record<Reason, string>,
): string[] {
  return (Object.keys(causes) as Reason[]).flatMap((reason) => {
    const count = counts[reason];
    return count ? `${counted(count, noun)} dropped: ${causes[reason]}` : [];
  });
}

function summarize(manifest: Manifest): ExportSummary {
  const { traces, kept_traces, records } = manifest.counts;
  const unverified = manifest.unverified_traces.length;
  return {
    headline:
      records === 0
        ? `No train.jsonl: ${counted(traces, 'trace')} gave no records`
        : `${kept_traces.toLocaleString('en')} of ${counted(traces, 'trace')} gave ${counted(records, 'record')}, with heuristic stages`,
    details: [
      ...(unverified > 0
        ? [`${counted(unverified, 'trace')} kept without gold, marked unverified`]
        : []),
      ...dropLines('trace', manifest.dropped_traces_by_reason, TRACE_DROPS),
      ...dropLines('stage', manifest.dropped_stages_by_reason, STAGE_DROPS),
    ],
  };
}

export const daisExporter: Exporter<typeof options> = {
  kind: 'dais',
  reviewFile: 'train.jsonl',
  title: 'DAIS training records',
  description: 'Staged sub-questions from the right traces, as train.jsonl with a manifest',
  options,
  async *run(traces, { unverified }) {
    const dataset = new DaisDataset({ unverified });
    for await (const trace of traces) {
      const lines = dataset.add(trace).map((record) => `${JSON.stringify(record)}\n`);
      yield { file: 'train.jsonl', data: lines.join('') };
    }
    yield { file: 'manifest.json', data: `${JSON.stringify(dataset.manifest, null, 2)}\n` };
    return summarize(dataset.manifest);
  },
};
