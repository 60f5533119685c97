import { Field, textOf } from '../record/field';
import { readUsage } from '../record/usage';

/** What one chunk of a stream adds to one generation. Text is never trimmed; empty means none. */
export interface Delta {
  /** Which of a reply's generations; the first by default. */
  choice?: number;
  reasoning?: string;
  /** A summary of the thinking, which some providers send beside its text. */
  summary?: string;
  content?: string;
  /** Names the block that the thinking belongs to; blocks are separate paragraphs. */
  block?: string;
  /** Pieces of tool calls. One with a name begins a call. */
  calls?: { name?: string; arguments: string }[];
  /** The provider showed that there was thinking, with or without its text. */
  thought?: boolean;
  /** Why the generation ended, in OpenAI's words where it has them. */
  finish?: string;
}

/** One chunk of any provider's stream. */
export interface Chunk {
  deltas: Delta[];
  id?: string;
  model?: string;
  /** `start` is a reply's first chunk; `middle` cannot be, whatever its id. */
  place?: 'start' | 'middle';
  /** All that the reply has generated so far, with its thinking. */
  tokens?: number;
  error?: string;
}

const FINISHES: readonly (readonly [RegExp, string])[] = [
  [/^(?:stop|end_turn|stop_sequence|completed|eos|word)$/i, 'stop'],
  [/^(?:limit|max_(?:output_)?tokens|model_length|model_context_window_exceeded)$/i, 'length'],
  [/^tool_use$/, 'tool_calls'],
];

/** The events that end a stream of the Responses API. */
const ENDINGS: Partial<Record<string, string>> = {
  completed: 'stop',
  incomplete: 'length',
  failed: 'error',
};

const PROVIDERS = [openAiChat, openAiResponses, anthropic, gemini, bedrock, ollama, llamaCpp];

/** Reads one parsed chunk. Null if it belongs to no known stream. It keeps no state. */
export function readChunk(value: unknown): Chunk | null {
  const event = new Field(value);
  if (!event.isObject) return null;
  const error = errorIn(event);
  for (const provider of PROVIDERS) {
    const chunk = provider(event);
    if (chunk) return { ...chunk, error: chunk.error ?? error };
  }
  return error === undefined ? null : { deltas: [], error };
}

/** Also Mistral, DeepSeek, Groq, OpenRouter, vLLM and the other compatible servers. */
function openAiChat(event: Field): Chunk | null {
  const choices = event.get('choices').items;
  if (
    !event.get('choices').isList ||
    choices.some((choice) => !choice.has('delta') && choice.has('message'))
  )
    return null;
  const usage = usageOf(
    event.has('x_groq') && !event.get('usage').filled ? event.get('x_groq') : event,
  );
  const deltas = choices.map((choice): Delta => {
    const delta = choice.get('delta');
    const content = delta.get('content');
    const blocks = Array.isArray(content.value) ? content.items : [];
    const details = delta.get('reasoning_details').items;
    const thoughts = blocks.filter((block) => block.get('type').value === 'thinking');
    // Servers that renamed the field send the same text under both names.
    const reasoning =
      firstText(delta, 'reasoning_content', 'reasoning', 'reasoning_text', 'thinking') ||
      joined(details, 'text', 'summary') ||
      thoughts
        .map((block) => firstText(block, 'thinking') || joined(block.get('thinking').items, 'text'))
        .join('');
    return {
      choice: choice.get('index').number,
      reasoning,
      content:
        firstText(delta, 'content', 'refusal') ||
        joined(blocks, 'text') ||
        firstText(choice, 'text'),
      calls: delta.get('tool_calls').items.map((call) => callOf(call.get('function'), 'arguments')),
      thought: details.length + thoughts.length > 0,
      finish: finishOf(choice.get('finish_reason')),
    };
  });
  return {
    ...identity(event),
    place: choices.some((choice) => choice.get('delta', 'role').filled) ? undefined : 'middle',
    deltas: usage.thought ? [...deltas, { thought: true }] : deltas,
    tokens: usage.tokens,
    error: choices.map(errorIn).find(Boolean),
  };
}

function openAiResponses(event: Field): Chunk | null {
  const type = /^response\.(.*)/.exec(event.get('type').text ?? '')?.[1];
  if (type === undefined) return null;
  const [response, item] = [event.get('response'), event.get('item')];
  const text = firstText(event, 'delta');
  const block = ['output_index', 'item_id', 'summary_index', 'content_index']
    .map((key) => textOf(event.get(key)))
    .join();
  const { tokens, thought } = usageOf(response);
  const delta: Delta = {
    block,
    reasoning: /^reasoning(?:_text)?\.delta$/.test(type) ? text : '',
    summary: type === 'reasoning_summary_text.delta' ? text : '',
    content: /^(?:output_text|refusal)\.delta$/.test(type) ? text : '',
    calls:
      type === 'output_item.done' && item.get('type').value === 'function_call'
        ? [callOf(item, 'arguments')]
        : [],
    thought: thought || item.get('type').value === 'reasoning',
    finish: finishOf(response.get('incomplete_details', 'reason')) ?? ENDINGS[type],
  };
  const place = type === 'created' ? 'start' : 'middle';
  return { ...identity(response), place, deltas: [delta], tokens, error: errorIn(response) };
}

function anthropic(event: Field): Chunk | null {
  const type = event.get('type').text ?? '';
  if (!/^(?:(?:message|content_block)_(?:start|delta|stop)|ping)$/.test(type)) return null;
  // The count in the first chunk is provisional.
  if (type === 'message_start')
    return { ...identity(event.get('message')), place: 'start', deltas: [] };
  const part = event.first('delta', 'content_block');
  const kind = part.get('type').text ?? '';
  const call = { name: part.get('name').text, arguments: firstText(part, 'partial_json') };
  const delta: Delta = {
    block: textOf(event.get('index')),
    reasoning: firstText(part, 'thinking'),
    content: firstText(part, 'text'),
    calls: /tool_use|input_json/.test(kind) ? [call] : [],
    thought: kind === 'redacted_thinking' || part.get('signature').filled,
    finish: finishOf(part.get('stop_reason')),
  };
  return { deltas: [delta], tokens: usageOf(event).tokens };
}

function gemini(event: Field): Chunk | null {
  const candidates = event.get('candidates').items;
  if (!event.has('usageMetadata') && !candidates.some((one) => one.get('content', 'parts').isList))
    return null;
  const { tokens, thought } = usageOf(event);
  const deltas = candidates.map((candidate): Delta => {
    const parts = candidate.get('content', 'parts').items;
    return {
      choice: candidate.get('index').number,
      reasoning: joined(
        parts.filter((part) => part.get('thought').isTrue),
        'text',
      ),
      content: joined(
        parts.filter((part) => !part.get('thought').isTrue),
        'text',
      ),
      calls: parts
        .filter((part) => part.get('functionCall').filled)
        .map((part) => callOf(part.get('functionCall'), 'args')),
      thought: thought || parts.some((part) => part.get('thoughtSignature').filled),
      finish: finishOf(candidate.first('finishReason', 'finish_reason')),
    };
  });
  const blocked = event.get('promptFeedback', 'blockReason').text;
  return {
    ...identity(event),
    deltas,
    tokens,
    error: blocked && `the prompt was blocked (${blocked})`,
  };
}

function bedrock(event: Field): Chunk | null {
  const name = event.keys.find((key) =>
    /^(?:message(?:Start|Stop)|contentBlock(?:Start|Delta|Stop)|\w+Exception)$/.test(key),
  );
  if (!name) {
    const metadata = event.get('metadata');
    return metadata.get('usage').has('outputTokens')
      ? { deltas: [], tokens: usageOf(metadata).tokens }
      : null;
  }
  const body = event.get(name);
  if (name.endsWith('Exception')) return { deltas: [], error: body.get('message').text ?? name };
  const part = body.first('delta', 'start');
  const [thinking, call] = [part.get('reasoningContent'), part.get('toolUse')];
  const delta: Delta = {
    block: textOf(body.get('contentBlockIndex')),
    reasoning: firstText(thinking, 'text'),
    content: firstText(part, 'text'),
    calls: call.filled ? [callOf(call, 'input')] : [],
    thought: thinking.first('signature', 'redactedContent').filled,
    finish: finishOf(body.get('stopReason')),
  };
  return { place: name === 'messageStart' ? 'start' : undefined, deltas: [delta] };
}

function ollama(event: Field): Chunk | null {
  const done = event.get('done').value;
  if (typeof done !== 'boolean' || !event.first('message', 'model', 'created_at').filled)
    return null;
  const message = event.has('message') ? event.get('message') : event;
  const delta: Delta = {
    reasoning: firstText(message, 'thinking'),
    content: firstText(message, 'content', 'response'),
    calls: message.get('tool_calls').items.map((call) => callOf(call.get('function'), 'arguments')),
    finish: done ? (finishOf(event.get('done_reason')) ?? 'stop') : undefined,
  };
  return { model: event.get('model').text, deltas: [delta], tokens: usageOf(event).tokens };
}

/** Its own `/completion`. */
function llamaCpp(event: Field): Chunk | null {
  const stop = event.get('stop').value;
  if (typeof stop !== 'boolean' || typeof event.get('content').value !== 'string') return null;
  const finish = stop ? (finishOf(event.get('stop_type')) ?? 'stop') : undefined;
  const deltas = [{ content: firstText(event, 'content'), finish }];
  return { model: event.get('model').text, deltas, tokens: event.get('tokens_predicted').number };
}

function identity(reply: Field): Pick<Chunk, 'id' | 'model'> {
  return {
    id: reply.first('id', 'responseId').text,
    model: reply.first('model', 'modelVersion').text,
  };
}

function usageOf(reply: Field): { tokens?: number; thought: boolean } {
  const { generated, thought } = readUsage(reply);
  return { tokens: generated?.value as number | undefined, thought: thought > 0 };
}

function errorIn(event: Field): string | undefined {
  const isError = event.first('type', 'object').value === 'error';
  const error = event.get('error').value ? event.get('error') : isError ? event : undefined;
  return error && (error.get('message').text ?? error.text ?? JSON.stringify(error.value));
}

function finishOf({ text }: Field): string | undefined {
  return text && (FINISHES.find(([names]) => names.test(text))?.[1] ?? text);
}

function callOf(call: Field, key: string): { name?: string; arguments: string } {
  const value = call.get(key).value ?? '';
  return {
    name: call.get('name').text,
    arguments: typeof value === 'string' ? value : JSON.stringify(value),
  };
}

/** White space is text too. */
function firstText(field: Field, ...keys: string[]): string {
  for (const key of keys) {
    const { value } = field.get(key);
    if (typeof value === 'string' && value) return value;
  }
  return '';
}

function joined(parts: Field[], ...keys: string[]): string {
  return parts.map((part) => firstText(part, ...keys)).join('');
}
