import { locateSteps } from '../../trace/segmenter';
import { splitThinking, unmarkedThinking, type Thinking } from '../../trace/thinking';
import type { Trace } from '../../trace/trace';
import { mapFields, type Mapping, type Role } from '../field-names';
import { readProbes } from '../probes';
import { isObject, type Shape } from './shape';

const CUT_SHORT = /^(?:length|max_tokens)$/i;

/** An object whose fields have the usual names. */
export const flatRecord: Shape = {
  name: 'record',
  read(record, defaultId) {
    if (!isObject(record)) return null;
    const mapping = mapFields(record, fits);
    if (!mapping.reasoning && !mapping.response && !mapping.steps) {
      // Some sets keep the whole generation under a name that usually means the gold answer.
      mapping.response = Object.keys(record).find((key) =>
        holdsThinking(record[key], key, mapping),
      );
      if (!mapping.response) return null;
    }
    return { trace: toTrace(record, mapping, defaultId) };
  },
};

function fits(role: Role, value: unknown): boolean {
  switch (role) {
    case 'id':
      return typeof value === 'string' || typeof value === 'number';
    case 'gold':
      return typeof value === 'string'
        ? value.trim() !== '' && !splitThinking(value)
        : typeof value === 'number' || typeof value === 'boolean';
    case 'steps':
      return Array.isArray(value) && value.length > 0 && value.every((s) => typeof s === 'string');
    case 'probes':
      return value !== null;
    case 'tokens':
      return Number.isInteger(value) && (value as number) > 0;
    case 'response':
      return typeof value === 'string';
    case 'model':
    case 'question':
    case 'context':
    case 'reasoning':
    case 'finishReason':
      return typeof value === 'string' && value.trim() !== '';
  }
}

function holdsThinking(value: unknown, key: string, mapping: Mapping): boolean {
  return typeof value === 'string' && key !== mapping.question && splitThinking(value) !== null;
}

function toTrace(record: Record<string, unknown>, mapping: Mapping, defaultId: string): Trace {
  const value = (role: Role) => (mapping[role] === undefined ? undefined : record[mapping[role]]);
  const text = (role: Role) => (value(role) as string | number | boolean | undefined)?.toString();

  const givenSteps = value('steps') as string[] | undefined;
  const written = findThinking(text('reasoning'), text('response'));
  const stepsStandAlone = givenSteps && !locateSteps(written.reasoning, givenSteps);
  const thinking = stepsStandAlone ? thinkingFromSteps(givenSteps, written) : written;
  if (!thinking.reasoning && !text('response')?.trim()) throw new Error('its response is empty');
  const question = text('question') ?? thinking.preamble;
  const preamble = thinking.preamble.includes(question.trim()) ? '' : thinking.preamble;
  const cutShort = !thinking.reply && CUT_SHORT.test(text('finishReason') ?? '');
  const kept = stepsStandAlone ? { reasoning: undefined, response: undefined } : {};
  const used = new Set(Object.values({ ...mapping, ...kept, finishReason: undefined }));

  return {
    id: text('id') ?? defaultId,
    model: text('model') ?? null,
    question,
    context: text('context'),
    gold: text('gold') ?? null,
    reasoning: thinking.reasoning,
    reply: [preamble, thinking.reply].filter(Boolean).join('\n\n'),
    status: cutShort ? 'truncated' : thinking.status,
    givenSteps,
    probes: mapping.probes ? readProbes(value('probes'), thinking.reasoningOffset) : [],
    recordedTokens: value('tokens') as number | undefined,
    fields: Object.fromEntries(Object.entries(record).filter(([key]) => !used.has(key))),
  };
}

function findThinking(reasoning?: string, response = ''): Thinking {
  const marked = splitThinking(response);
  if (reasoning === undefined) return marked ?? unmarkedThinking(response);
  const own = splitThinking(reasoning) ?? unmarkedThinking(reasoning);
  // A response that repeats the thinking is read once.
  if (marked?.reasoning === own.reasoning) return marked;
  return withReply(own, marked?.reply ?? withoutPrefix(response, own.reasoning));
}

/** Steps that are not in the record's text are the thinking, and offsets into that text miss them. */
function thinkingFromSteps(steps: string[], written: Thinking): Thinking {
  const thinking = unmarkedThinking(steps.join('\n\n'));
  if (!written.reasoning) return withReply(thinking, written.reply);
  const reply = written.reply || (written.status === 'complete' ? written.reasoning : '');
  return { ...thinking, reply, status: written.status, reasoningOffset: () => undefined };
}

function withReply(thinking: Thinking, reply: string): Thinking {
  return reply.trim() ? { ...thinking, reply: reply.trim(), status: 'complete' } : thinking;
}

function withoutPrefix(text: string, prefix: string): string {
  const trimmed = text.trimStart();
  return trimmed.startsWith(prefix) ? trimmed.slice(prefix.length) : text;
}
