import * as z from 'zod';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { describeMethod } from '../exit/headline';
import { probedReadings } from '../exit/recording';
import { stepsBegunBefore } from '../exit/replay';
import { isFlagged } from '../exit/thresholds';
import { toCsv } from '../table/csv';
import { counted } from '../trace/wording';
import type { Exporter } from './exporter';

export const stepTableExporter: Exporter = {
  kind: 'steps',
  title: 'Table of steps',
  description: 'CSV with one row per step',
  options: z.object({}),
  async *run(traces) {
    let steps = 0;
    for await (const trace of traces) {
      const rows = stepRows(trace);
      if (rows.length === 0) continue;
      yield { file: 'steps.csv', data: toCsv(rows, { header: steps === 0 }) };
      steps += rows.length;
    }
    return { headline: `A table of ${counted(steps, 'step')}`, details: [] };
  },
};

function stepRows(trace: AnnotatedTrace) {
  const { exit, annotations: { cut, decision, note } = {} } = trace;
  const method = describeMethod(trace, exit);
  const candidates = new Set(exit.candidates);
  // A step shows the probe that made the exit, else its last one.
  const readings = probedReadings(trace);
  const atExit = readings.filter(({ reading }) => reading.probe === exit.probe);
  const probes = new Map(
    [...readings, ...atExit].map(({ place, reading }) => [stepsBegunBefore(trace, place), reading]),
  );

  return trace.steps.map((step, index) => {
    const number = index + 1;
    return {
      trace_id: trace.id,
      model: trace.model,
      step: number,
      kind: step.kind,
      redundancy: step.redundancy,
      flagged: isFlagged(step.redundancy, exit.thresholds),
      label: step.label,
      repeats: step.repeats,
      similarity: step.similarity,
      stated_answer: step.stated,
      probe_answer: probes.get(number)?.answer,
      probe_confidence: probes.get(number)?.confidence,
      candidate: candidates.has(number),
      exit: exit.kind !== 'none' && number === exit.kept_steps ? exit.kind : null,
      kept: cut === undefined ? number <= exit.kept_steps : step.start < cut,
      user_cut:
        cut !== undefined && step.start < cut && cut <= (trace.steps[number]?.start ?? Infinity),
      start: step.start,
      end: step.end,
      text: step.text,
      verdict: trace.verdict,
      decision,
      note,
      method,
    };
  });
}
