import type { AnnotatedTrace } from '../../exit/annotated-trace';
import type { Trace } from '../../trace/trace';
import type { Field, Part } from '../record/field';
import type { RecordView } from '../record/record-view';
import type { Role } from '../roles';
import type { Prompt } from '../record/turns';
import type { PartialAnnotations } from './annotated';

/** A trace as read, with the analysis that its file stored, if any. */
export interface ReadTrace {
  trace: Trace;
  stored?: StoredAnalysis;
}

/** An annotated trace. Another program may have written only the documented core of it. */
export type StoredAnalysis =
  { whole: true; record: AnnotatedTrace } | { whole: false; record: PartialAnnotations };

/** What a shape knows of one trace. The record's usual fields fill in the rest. */
export interface Draft {
  parts: Partial<Record<Role, Part>>;
  prompt?: Prompt;
  /** Whether a response with no markers is thinking, even if it does not read like a monologue. */
  unmarkedIsThinking?: boolean;
  withheld?: boolean;
  /** Tells the traces of one record apart, after its id. */
  suffix?: string;
  /** An earlier turn of a chat: the record's gold answer and token count are not about it. */
  earlier?: boolean;
  /** Other fields that the trace accounts for. */
  used?: Part[];
  /** Fields that it uses but that hold more, such as a rendered chat's later turns. */
  kept?: Part[];
  /** A list of which only these items belong to this trace. */
  narrowed?: [list: Field, items: Field[]];
  /** The code points before the response in its field, from whose start probes count. */
  responseOffset?: number;
}

/** A record inside the record, to be read in its turn. */
export interface Inner {
  view: RecordView;
  /** Where it is, for a problem's message. */
  place: string;
}

export type Found = Draft | Inner | ReadTrace;

/** A way of writing traces in one record. */
export interface Shape {
  name: string;
  /**
   * Null when the record has another shape. Throws when it has this one but is faulty. `isKnown`
   * tells whether any shape would take an inner record.
   */
  read(view: RecordView, isKnown: (inner: RecordView) => boolean): Found[] | null;
}
