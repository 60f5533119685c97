import * as z from 'zod';

const offset = z.int().min(0);
export const labelSchema = z.enum(['new', 'check', 'repeat']);
const decision = z.enum(['accepted', 'rejected']);
const verdict = z.enum(['right', 'wrong', 'unknown']);
/** Labels hold spans of the reasoning, not step numbers, so that they outlive a segmenter. */
const span = { start: offset, end: offset };

export type Label = z.infer<typeof labelSchema>;

/** What the user has said about one trace. */
export const annotationsSchema = z.looseObject({
  labels: z.array(z.object({ ...span, label: labelSchema.nullable() })).optional(),
  /** Where the user would stop the thinking, in place of the policy's exit. */
  cut: offset.optional(),
  decision: decision.optional(),
  verdict: verdict.optional(),
  /** The verdict that `verdict` corrects. */
  graded_verdict: verdict.optional(),
  note: z.string().optional(),
});

export type Annotations = z.infer<typeof annotationsSchema>;

/** One change to a trace's annotations. A null value takes the annotation away. */
export const editSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('label'), ...span, value: labelSchema.nullable() }),
  z.object({ kind: z.literal('cut'), value: offset.nullable() }),
  z.object({ kind: z.literal('decision'), value: decision.nullable() }),
  z.object({ kind: z.literal('verdict'), value: verdict.nullable() }),
  z.object({ kind: z.literal('note'), value: z.string().nullable() }),
]);

export type Edit = z.infer<typeof editSchema>;
