import { codePointLength } from './code-points';
import type { Status } from './trace';

/** Only the matching closer ends a block. */
const MARKERS: readonly (readonly [opener: string, closer: string])[] = [
  ['<think>', '</think>'],
  ['<thinking>', '</thinking>'],
  ['<thought>', '</thought>'],
  ['<reasoning>', '</reasoning>'],
  ['<seed:think>', '</seed:think>'],
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<|begin_of_thought|>', '<|end_of_thought|>'],
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|end|>'],
];

/** Tokens that frame a reply and are no part of it. */
const REPLY_FRAMES =
  /(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>|<\|(?:begin_of_solution|end_of_solution|return|end|im_end|endoftext|eot_id)\|>|<｜end▁of▁sentence｜>/g;

export interface Thinking {
  /** The text before the first block: usually nothing, or the prompt. */
  preamble: string;
  reasoning: string;
  reply: string;
  status: Status;
  /** Maps an offset in the whole text to one in `reasoning`; undefined outside the thinking. */
  reasoningOffset: (offset: number) => number | undefined;
}

interface Block {
  /** String indexes of the block with its markers, and of the text between them. */
  outer: [number, number];
  inner: [number, number];
  closed: boolean;
}

/** Separates thinking from reply. Null when the text has no thinking markers. */
export function splitThinking(text: string): Thinking | null {
  let blocks: Block[] = [];
  for (const [opener, closer] of MARKERS) {
    const found = findBlocks(text, opener, closer);
    if (found[0] && (!blocks[0] || firstMarker(found[0]) < firstMarker(blocks[0]))) blocks = found;
    if (blocks[0] && firstMarker(blocks[0]) === 0) break;
  }
  return blocks.length > 0 ? assemble(text, blocks) : null;
}

/** Text with no markers, all of which is thinking. */
export function unmarkedThinking(text: string): Thinking {
  return assemble(text, [{ outer: [0, text.length], inner: [0, text.length], closed: true }]);
}

function firstMarker({ outer, inner }: Block): number {
  return inner[0] > outer[0] ? outer[0] : inner[1];
}

function findBlocks(text: string, opener: string, closer: string): Block[] {
  const openers = findMarker(text, opener);
  const closers = findMarker(text, closer);
  const blocks: Block[] = [];
  let position = 0;
  const add = (start: number, innerStart: number, close: number | undefined) => {
    position = close === undefined ? text.length : close + closer.length;
    const inner: [number, number] = [innerStart, close ?? text.length];
    blocks.push({ outer: [start, position], inner, closed: close !== undefined });
  };

  // A chat template may have opened the first block. Harmony's closer also ends prompts.
  const [firstClose] = closers.plain;
  const firstOpen = openers.plain[0] ?? openers.midSentence[0] ?? Infinity;
  if (firstClose !== undefined && firstClose < firstOpen && closer !== '<|end|>') {
    add(0, 0, firstClose);
  }
  // An opener inside a sentence counts only where nothing else explains a closer.
  const inSentence = blocks.length === 0 && firstClose !== undefined;
  const starts = openers.plain.length === 0 && inSentence ? openers.midSentence : openers.plain;

  let nextClose = 0;
  for (const start of starts) {
    if (start < position) continue;
    while ((closers.plain[nextClose] ?? Infinity) < start) nextClose++;
    const close = closers.plain[nextClose] ?? closers.midSentence.find((index) => index > start);
    add(start, start + opener.length, close);
  }
  return blocks;
}

/** A marker's occurrences, without those in quotes. One inside a sentence may only be a mention. */
function findMarker(text: string, marker: string): { plain: number[]; midSentence: number[] } {
  const found = { plain: [] as number[], midSentence: [] as number[] };
  for (let at = text.indexOf(marker); at >= 0; at = text.indexOf(marker, at + marker.length)) {
    const before = text.slice(Math.max(0, at - 2), at);
    const after = text.slice(at + marker.length, at + marker.length + 3);
    if (/`$/.test(before) && !/``$/.test(before) && /^[^\n]/.test(after)) continue;
    if (/["'“‘]$/.test(before) && /^["'”’]/.test(after)) continue;
    const mentioned = /[\p{L},] $/u.test(before) && /^(?: [\p{Ll}<]|[.,;)<])/u.test(after);
    found[mentioned ? 'midSentence' : 'plain'].push(at);
  }
  return found;
}

function assemble(text: string, blocks: Block[]): Thinking {
  const spans: { from: number; length: number; offset: number }[] = [];
  const thoughts: string[] = [];
  const replies: string[] = [];
  let read = { index: 0, offset: 0 };
  let reasoningLength = 0;

  blocks.forEach(({ inner, outer }, index) => {
    const raw = text.slice(...inner);
    const thought = raw.trim();
    const start = inner[1] - raw.trimStart().length;
    read = { index: start, offset: read.offset + codePointLength(text.slice(read.index, start)) };
    if (thought) {
      const length = codePointLength(thought);
      const trailingSpace = inner[1] - start - thought.length;
      spans.push({ from: read.offset, length: length + trailingSpace, offset: reasoningLength });
      thoughts.push(thought);
      reasoningLength += length + 2;
    }
    const reply = text.slice(outer[1], blocks[index + 1]?.outer[0]);
    replies.push(reply.replace(REPLY_FRAMES, '').trim());
  });

  return {
    preamble: text.slice(0, blocks[0]?.outer[0]).trim(),
    reasoning: thoughts.join('\n\n'),
    reply: replies.filter(Boolean).join('\n\n'),
    status: blocks.at(-1)?.closed ? 'complete' : 'truncated',
    reasoningOffset(offset) {
      const span = spans.find(({ from, length }) => offset <= from + length);
      return span && Math.min(span.offset + Math.max(0, offset - span.from), reasoningLength - 2);
    },
  };
}
