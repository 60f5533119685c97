import type { DaisRecord } from '../../../src/datasets/dais/records';
import type { Edit } from '../../../src/annotations/annotations';
import { applyEdits } from '../../../src/annotations/apply-edits';
import type { Manifest } from '../../../src/datasets/dais/dataset';
import { annotate } from '../../../src/exit/annotate';
import type { AnnotatedTrace } from '../../../src/exit/annotated-trace';
import { DEFAULT_POLICY } from '../../../src/exit/policies';
import { presetThresholds } from '../../../src/exit/thresholds';
import { daisExporter } from '../../../src/exports/dais';
import type { Trace } from '../../../src/trace/trace';

type Given = Partial<Trace> & { question: string; steps: string[]; flagged?: number[] };

/** An annotated trace whose flagged steps, from 1, are the ones that the test names. */
export function traceOf({ steps, flagged = [], ...given }: Given): Promise<AnnotatedTrace> {
  const info = { name: 'scripted', threshold: 0.5 };
  let number = 0;
  const score = () => ({ redundancy: flagged.includes(++number) ? 1 : 0, repeats: null });
  const trace: Trace = {
    id: 't',
    model: null,
    gold: null,
    reasoning: steps.join('\n\n'),
    givenSteps: steps,
    reply: '',
    status: 'complete',
    probes: [],
    fields: {},
    ...given,
  };
  const detector = { info, start: () => score };
  return annotate(trace, { detector, policy: DEFAULT_POLICY, thresholds: presetThresholds(info) });
}

/** The trace after the user's edits, which may need its steps' spans. */
export async function edited(given: Given, edits: (trace: AnnotatedTrace) => Edit[]) {
  const trace = await traceOf(given);
  return applyEdits(trace, edits(trace));
}

export async function exportDais(
  traces: (AnnotatedTrace | Promise<AnnotatedTrace>)[],
  options: { unverified?: boolean } = {},
) {
  async function* source() {
    yield* traces;
  }
  const files = new Map<string, string>();
  const run = daisExporter.run(source(), daisExporter.options.parse(options), {
    sourceName: '',
    bundleFolder: '',
  });
  let next = await run.next();
  for (; !next.done; next = await run.next()) {
    if (next.value.data === '') continue;
    files.set(next.value.file, (files.get(next.value.file) ?? '') + next.value.data);
  }
  const lines = files.get('train.jsonl')?.trimEnd().split('\n') ?? [];
  return {
    files: [...files.keys()],
    records: lines.map((line) => JSON.parse(line) as DaisRecord),
    manifest: JSON.parse(files.get('manifest.json')!) as Manifest,
    summary: next.value,
  };
}
