import type { Verdict } from '../answers/equality';
import type { Annotations, Edit, Label } from './annotations';

interface Span {
  start: number;
  end: number;
}

export interface Annotatable {
  verdict: Verdict;
  steps: (Span & { label?: Label })[];
  annotations?: Annotations;
}

/** The trace with the edits made, in order, on top of the annotations that it came with. */
export function applyEdits<T extends Annotatable>(trace: T, edits: readonly Edit[]): T {
  if (edits.length === 0) return trace;
  const { graded_verdict: graded = trace.verdict, ...annotations } = trace.annotations ?? {};
  for (const edit of edits) {
    if (edit.kind === 'label') annotations.labels = relabel(annotations.labels ?? [], edit);
    else if (edit.value === null) delete annotations[edit.kind];
    else Object.assign(annotations, { [edit.kind]: edit.value });
  }
  if (annotations.labels?.length === 0) delete annotations.labels;
  if (annotations.verdict) annotations.graded_verdict = graded;

  const steps = trace.steps.map(({ label, ...step }) => {
    const own = labelOf(annotations, step);
    return own ? { ...step, label: own } : step;
  });
  const edited = { ...trace, verdict: annotations.verdict ?? graded, steps, annotations };
  if (Object.keys(annotations).length === 0) delete (edited as Annotatable).annotations;
  return edited;
}

/** The edits that make these annotations. */
export function editsOf({ labels = [], cut, decision, verdict, note }: Annotations): Edit[] {
  const others = Object.entries({ cut, decision, verdict, note }).filter(
    ([, value]) => value !== undefined,
  );
  return [
    ...labels.map(({ start, end, label }): Edit => ({ kind: 'label', start, end, value: label })),
    ...others.map(([kind, value]) => ({ kind, value }) as Edit),
  ];
}

/** The edit that undoes `edit` when made after it. */
export function inverseOf({ annotations = {} }: Annotatable, edit: Edit): Edit {
  const value = edit.kind === 'label' ? labelOf(annotations, edit) : annotations[edit.kind];
  return { ...edit, value: value ?? null } as Edit;
}

type Labels = NonNullable<Annotations['labels']>;

function relabel(labels: Labels, { start, end, value }: Edit & { kind: 'label' }): Labels {
  const others = labels.filter((other) => other.start < start || other.end > end);
  // A cleared span is kept only to mask a wider label, made under another segmenter.
  const needed = value !== null || others.some((other) => overlap(other, { start, end }) > 0);
  return needed ? [...others, { start, end, label: value }] : others;
}

/** A step takes the latest label that covers most of it. */
function labelOf({ labels = [] }: Annotations, step: Span): Label | null {
  const covers = (span: Span) =>
    2 * overlap(span, step) > step.end - step.start ||
    (span.start === step.start && span.end === step.end);
  return labels.findLast(covers)?.label ?? null;
}

function overlap(a: Span, b: Span): number {
  return Math.min(a.end, b.end) - Math.max(a.start, b.start);
}
