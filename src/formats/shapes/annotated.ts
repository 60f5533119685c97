import * as z from 'zod';
import { annotationsSchema, labelSchema } from '../../annotations/annotations';
import { FORMAT_VERSION, type AnnotatedTrace } from '../../exit/annotated-trace';
import { thresholdsSchema } from '../../exit/thresholds';
import type { Trace } from '../../trace/trace';
import { isObject } from '../record/paths';
import { parseOrExplain } from '../problem';
import type { Shape } from './shape';

const count = z.int().min(0);
const text = z.string().nullable();
const score = z.number().nullable();
const verdict = z.enum(['right', 'wrong', 'unknown']);

const coreStep = z.looseObject({
  text: z.string(),
  redundancy: score,
  repeats: count.nullable(),
  similarity: score,
  label: labelSchema.optional(),
});

const coreExit = z.looseObject({
  policy: z.string(),
  kind: z.enum(['verified', 'loop', 'candidate', 'none']),
  kept_steps: count,
  probe: count.nullable(),
  probes_used: z.array(count),
});

const probe = z.looseObject({
  answer: z.string(),
  confidence: score,
  offset: count.optional(),
  step: count.min(1).optional(),
  token_position: count.optional(),
  tokens: z.array(z.string()).optional(),
  logprobs: z.array(z.number()).optional(),
  cue: z.string().optional(),
  model: z.string().optional(),
});

const core = z.looseObject({
  id: z.string(),
  model: text,
  question: z.string(),
  context: z.string().optional(),
  images: z.array(z.string()).optional(),
  gold: text,
  reasoning: z.string(),
  reply: z.string(),
  status: z.enum(['complete', 'truncated', 'withheld']),
  probes: z.array(probe),
  annotations: annotationsSchema.optional(),
  tokens: z.looseObject({ total: count, source: z.enum(['recorded', 'tokenizer', 'estimate']) }),
  detector: z.looseObject({
    name: z.string(),
    threshold: score,
    embedder: z.string().optional(),
    window: count.optional(),
    puma_embedder: z.boolean().optional(),
  }),
  embedder: text,
});

/** What another program may write; ThinkScope works out the rest. */
const partial = core
  .partial()
  .required({ id: true, reasoning: true })
  .extend({
    steps: z.array(coreStep.partial().required({ text: true })),
    exit: coreExit.extend({ thresholds: thresholdsSchema.partial().optional() }).optional(),
  });

export type PartialAnnotations = z.infer<typeof partial>;

const whole: z.ZodType<AnnotatedTrace> = core.extend({
  thinkscope: z.literal(FORMAT_VERSION),
  answer: text,
  verdict,
  first_stated: z.looseObject({ step: count, share_after: z.number() }).nullable(),
  steps: z.array(
    coreStep.extend({
      kind: z.enum(['setup', 'calculate', 'doubt', 'verify', 'conclude', 'general']),
      start: count,
      end: count,
      closed_at: count,
      stated: text,
      token_position: count.optional(),
      merged: z
        .object({
          head: z.object({ end: count, stated: text }),
          tail: z.object({ start: count, closed_at: count, redundancy: score, stated: text }),
        })
        .optional(),
    }),
  ),
  answers: z.array(z.looseObject({ text: z.string(), verdict, final: z.boolean() })),
  exit: coreExit.extend({
    offset: count.nullable(),
    answer: text,
    saved: z.looseObject({ share: z.number(), estimated: z.boolean() }).nullable(),
    candidates: z.array(count),
    thresholds: thresholdsSchema.loose(),
    imported: z.boolean().optional(),
  }),
  fields: z.record(z.string(), z.unknown()),
});

/** ThinkScope's own annotated trace. */
export const annotated: Shape = {
  name: 'annotated trace',
  read({ record: { value: record } }) {
    if (!isObject(record) || typeof record.thinkscope !== 'number') return null;
    if (record.thinkscope !== FORMAT_VERSION) {
      throw new Error(
        `it is an annotated trace of version ${record.thinkscope}, and this ThinkScope reads version ${FORMAT_VERSION}; update ThinkScope`,
      );
    }
    // The record itself is kept, because parsing would reorder its keys.
    if (isWhole(record)) {
      const { total, source } = record.tokens;
      const recordedTokens = source === 'recorded' ? total : undefined;
      return [{ trace: { ...toTrace(record), recordedTokens }, stored: { whole: true, record } }];
    }
    const stored = parseOrExplain(partial, record);
    return [{ trace: toTrace(stored), stored: { whole: false, record: stored } }];
  },
};

function isWhole(record: unknown): record is AnnotatedTrace {
  return whole.safeParse(record).success;
}

function toTrace(record: PartialAnnotations | AnnotatedTrace): Trace {
  return {
    id: record.id,
    model: record.model ?? null,
    question: record.question ?? '',
    context: record.context,
    images: record.images,
    gold: record.gold ?? null,
    reasoning: record.reasoning,
    reply: record.reply ?? '',
    status: record.status ?? 'complete',
    givenSteps: record.steps.map((step) => step.text),
    probes: record.probes ?? [],
    fields: isObject(record.fields) ? record.fields : {},
  };
}
