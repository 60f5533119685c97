import type { AnnotatedTrace } from '../../exit/annotated-trace';
import type { Trace } from '../../trace/trace';
import type { PartialAnnotations } from './annotated';

/** A trace as read, with the analysis that its file stored, if any. */
export interface ReadTrace {
  trace: Trace;
  stored?: StoredAnalysis;
}

/** An annotated trace. Another program may have written only the documented core of it. */
export type StoredAnalysis =
  { whole: true; record: AnnotatedTrace } | { whole: false; record: PartialAnnotations };

/** A way of writing a trace as one record. */
export interface Shape {
  name: string;
  /** Null when the record has another shape. Throws when it has this one but is faulty. */
  read(record: unknown, defaultId: string): ReadTrace | null;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
