import { Field, sourcesOf, type Part } from './field';
import { imagesIn } from './images';
import { mergeTexts } from './thoughts';

export interface TextPart extends Part {
  readonly value: string;
}

/** What one message holds, whichever provider wrote it. */
export interface Content {
  thinking?: TextPart;
  /** With any tool calls and results. */
  text?: TextPart;
  images: Part[];
  /** There was thinking, and the provider kept its text back. */
  withheld: boolean;
  callsTools: boolean;
  /** It holds nothing but what tools returned. */
  fromTools: boolean;
}

const BODY_KEYS = ['content', 'parts', 'value', 'text'];
const THINKING_KEYS =
  'reasoning_content reasoning reasoning_text thinking thought reasoning_details thinking_blocks'.split(
    ' ',
  );
/** Where a block of thinking keeps its text. A summary is the last resort. */
const THOUGHT_TEXT_KEYS = 'thinking reasoning reasoningText content text value summary'.split(' ');
const SEALED_KEYS = 'signature data encrypted_content redactedContent summary'.split(' ');

const THINKING_TYPE = /think|reasoning|thought/;
const CALL_TYPE = /^(?:\w+_)?(?:tool[_-](?:use|call)|function_call)$/;
const RESULT_TYPE = /tool[_-]result$|_call_output$/;
const TEXT_TYPE = /^(?:(?:input_|output_)?text|refusal|message)$/;

/** A message's body and the thinking, calls and images that stand beside it. */
export function readMessage(message: Field): Content {
  const beside = THINKING_KEYS.map((key) => message.get(key)).filter(({ filled }) => filled);
  const blocks = new Blocks(message.first(...BODY_KEYS));
  blocks.readCalls(message.first('tool_calls', 'function_call'));
  blocks.readImage(message.get('images'));
  if (blocks.texts.length === 0) blocks.readText(message.get('refusal'));

  const groups = [...beside.map((field) => new Blocks(field, true)), blocks];
  return {
    ...blocks.content(),
    thinking: joinThinking(groups.flatMap((group) => group.content().thinking ?? [])),
    withheld: groups.some(({ withheld }) => withheld) || message.get('reasoning_withheld').isTrue,
  };
}

/** Text, a list of content blocks, or a message. */
export function readContent(field: Field): Content {
  return isMessageBody(field) ? readMessage(field) : new Blocks(field).content();
}

/** Whether this is a list of content blocks, and not some other list or a reply in JSON. */
export function isBlockList(field: Field): boolean {
  return field.isList && field.items.some((item) => kindOf(item) !== undefined);
}

function isMessageBody(field: Field): boolean {
  const isObject = field.isObject && (field.text === undefined || field.has('role'));
  return isObject && field.first(...BODY_KEYS, ...THINKING_KEYS).filled;
}

function kindOf(block: Field): 'thinking' | 'call' | 'result' | 'image' | 'text' | undefined {
  if (!block.isObject) return undefined;
  const type = block.get('type').text?.toLowerCase() ?? '';
  const holds = (...keys: string[]) => block.first(...keys).filled;
  if (THINKING_TYPE.test(type) || block.get('thought').isTrue || holds('reasoningContent')) {
    return 'thinking';
  }
  if (CALL_TYPE.test(type) || holds('toolUse', 'functionCall', 'function_call')) return 'call';
  if (RESULT_TYPE.test(type) || holds('toolResult', 'functionResponse', 'function_response')) {
    return 'result';
  }
  if (type.includes('image')) return 'image';
  if (TEXT_TYPE.test(type)) return 'text';
  if (holds('image', 'inlineData', 'inline_data', 'fileData', 'file_data')) return 'image';
  return undefined;
}

/** Sorts the blocks of one field by kind. */
class Blocks {
  readonly texts: TextPart[] = [];
  withheld = false;
  private readonly thoughts: TextPart[] = [];
  private readonly images: Part[] = [];
  private calls = 0;
  private results = 0;

  constructor(
    private readonly field: Field,
    private readonly allThinking = false,
  ) {
    this.read(field);
  }

  content(): Content {
    return {
      thinking: this.join(this.thoughts),
      text: this.join(this.texts),
      images: this.images,
      withheld: this.withheld,
      callsTools: this.calls > 0,
      fromTools: this.results > 0 && this.results === this.texts.length,
    };
  }

  readText(field: Field, label?: Field): void {
    const { value, path } = field;
    if (typeof value !== 'string' || !value) return;
    const sources = sourcesOf([field, label]);
    (this.allThinking ? this.thoughts : this.texts).push({ value, path, sources });
  }

  readCalls(calls: Field): void {
    if (!calls.filled) return;
    for (const call of calls.isList ? calls.items : [calls]) {
      this.calls++;
      this.texts.push({
        value: toolCallText(call.first('value').value ?? call.value),
        path: call.path,
        sources: [call],
      });
    }
  }

  readImage(field: Field): void {
    const value = imagesIn(field);
    if (value.length > 0) this.images.push({ value, path: field.path, sources: [field] });
  }

  private read(field: Field): void {
    if (typeof field.value === 'string' && !isBlockList(field)) this.readText(field);
    else if (field.isList) for (const item of field.items) this.readBlock(item);
    else this.readBlock(field);
  }

  private readBlock(block: Field): void {
    const kind = typeof block.value === 'string' ? 'string' : kindOf(block);
    if (kind === 'string') this.readText(block);
    else if (kind === 'thinking') this.readThinking(block);
    else if (kind === 'call') this.readCalls(block);
    else if (kind === 'image') this.readImage(block);
    else if (kind === 'result') this.readResult(block);
    else if (block.get('content').isList) this.read(block.get('content'));
    else {
      const key = ['text', 'value', 'content', 'refusal'].find((name) => block.get(name).value);
      this.readText(block.get(key ?? 'text'), block.get('type'));
      this.withheld ||= block.first('thoughtSignature', 'thought_signature').filled;
    }
  }

  private readThinking(block: Field): void {
    const inner = block.has('reasoningContent') ? block.get('reasoningContent') : block;
    // Inspect keeps the encrypted text where the plain one would be.
    const redacted = inner.get('redacted').isTrue;
    const texts = redacted ? thoughtTexts(inner.get('summary')) : thoughtTexts(inner);
    for (const field of texts) {
      const sources = [field, block.get('type'), block.get('thought')];
      this.thoughts.push({ value: String(field.value), path: field.path, sources });
    }
    const sealed = [inner, inner.get('reasoningText')].some(
      (part) => part.first(...SEALED_KEYS).filled,
    );
    this.withheld ||= texts.length === 0 && (redacted || sealed);
  }

  private readResult(block: Field): void {
    const body = block.first('content', 'output', 'value');
    const value = readContent(body).text?.value ?? JSON.stringify(block.value);
    this.results++;
    this.texts.push({ value, path: block.path, sources: [body.text ? body : Field.ABSENT] });
  }

  private join(parts: TextPart[]): TextPart | undefined {
    const [first] = parts;
    if (!first || parts.length === 1) return first;
    const distinct = parts.filter(
      ({ value }, at) => value !== parts[at - 1]?.value || value.length < 40,
    );
    const pieces = distinct.map(({ value }, at) => glue(distinct[at - 1]?.value, value) + value);
    const path = this.field.filled ? this.field.path : first.path;
    return { value: pieces.join(''), path, sources: sourcesOf(parts) };
  }
}

/** Providers cut text into blocks both between paragraphs and, for a citation, inside a sentence. */
function glue(before: string | undefined, next: string): string {
  if (before === undefined) return '';
  return !next.startsWith('```') && (/\s/.test(before.slice(-1)) || /^[\s.,;:]/.test(next))
    ? ''
    : '\n\n';
}

/** As a code block, so that no answer is read from its arguments. */
export function toolCallText(call: unknown): string {
  return `\`\`\`tool_call\n${typeof call === 'string' ? call : JSON.stringify(call)}\n\`\`\``;
}

function thoughtTexts(field: Field): Field[] {
  if (typeof field.value === 'string') return field.value ? [field] : [];
  if (field.isList) return field.items.flatMap(thoughtTexts);
  if (!field.isObject) return [];
  const found = THOUGHT_TEXT_KEYS.map((key) => thoughtTexts(field.get(key)));
  return found.find((texts) => texts.some(({ filled }) => filled)) ?? [];
}

function joinThinking(parts: TextPart[]): TextPart | undefined {
  const value = mergeTexts(parts.map((part) => part.value));
  const path = parts.find((part) => value.includes(part.value))?.path;
  return path && value.trim() ? { value, path, sources: sourcesOf(parts) } : undefined;
}
