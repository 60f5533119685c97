import { excerpt } from '../trace/code-points';
import type { Probe } from '../trace/trace';
import type { AnnotatedStep, AnnotatedTrace } from './annotated-trace';

/** Text or a list of which only the size matters. */
interface Sized {
  length: number;
}

export type OutlineStep = Omit<AnnotatedStep, 'text' | 'kind' | 'similarity'>;

export type OutlineProbe = Pick<
  Probe,
  'answer' | 'confidence' | 'offset' | 'step' | 'token_position'
> & {
  tokens?: Sized;
};

/** A trace without its text: enough to decide its exit again. Every annotated trace is one. */
export interface Outline extends Pick<
  AnnotatedTrace,
  | 'id'
  | 'model'
  | 'status'
  | 'answer'
  | 'verdict'
  | 'first_stated'
  | 'tokens'
  | 'detector'
  | 'answers'
  | 'exit'
  | 'annotations'
> {
  reply: Sized;
  steps: OutlineStep[];
  probes: OutlineProbe[];
}

export type FieldValue = string | number | boolean;

/** An outline, with what a table shows of the text. */
export interface ListedOutline extends Outline {
  /** The start of the question or, without one, of the thinking. */
  question: string;
  /** Equal for traces of one question; null without a question. */
  questionKey: number | null;
  hasGold: boolean;
  /** The record's other fields by dotted path, as far as they are short values. */
  fields: Record<string, FieldValue>;
}

const QUESTION_LENGTH = 160;
const FIELD_LIMITS = { count: 40, length: 120, depth: 3 };

export function listedOutline(trace: AnnotatedTrace): ListedOutline {
  const { question, context = '', images = [], reasoning, reply, probes } = trace;
  const { id, model, status, answer, verdict, first_stated, tokens, detector, answers } = trace;
  return {
    ...{ id, model, status, answer, verdict, first_stated, tokens, detector, answers },
    exit: trace.exit,
    annotations: trace.annotations,
    question: excerpt(question || reasoning, QUESTION_LENGTH),
    questionKey: question ? fingerprint([question, context, ...images].join(' ')) : null,
    hasGold: trace.gold !== null,
    fields: Object.fromEntries(shortFields(trace.fields, '', 1).slice(0, FIELD_LIMITS.count)),
    reply: { length: reply.length },
    steps: trace.steps,
    probes: probes.map(({ answer, confidence, offset, step, token_position, tokens }) => ({
      ...{ answer, confidence, offset, step, token_position },
      tokens: tokens && { length: tokens.length },
    })),
  };
}

function shortFields(record: object, prefix: string, depth: number): [string, FieldValue][] {
  return Object.entries(record).flatMap(
    ([key, value]: [string, unknown]): [string, FieldValue][] => {
      const path = prefix + key;
      if (typeof value === 'number' || typeof value === 'boolean') return [[path, value]];
      if (typeof value === 'string') return [[path, excerpt(value, FIELD_LIMITS.length)]];
      if (Array.isArray(value)) {
        const items = value.slice(0, FIELD_LIMITS.count).filter((item) => typeof item !== 'object');
        return items.length > 0 ? [[path, excerpt(items.join(', '), FIELD_LIMITS.length)]] : [];
      }
      const nested = typeof value === 'object' && value !== null && depth < FIELD_LIMITS.depth;
      return nested ? shortFields(value, `${path}.`, depth + 1) : [];
    },
  );
}

/** 53 bits from two FNV-style hashes, ignoring white space. It runs in the report, without crypto. */
function fingerprint(text: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code <= 0x20) continue;
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ code, 0x85ebca6b) ^ (low >>> 13);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
