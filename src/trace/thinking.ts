import { codePointLength } from './code-points';
import { END_OF_TURN } from './chat-template';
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
  ['<|START_THINKING|>', '<|END_THINKING|>'],
  ['<|im_start|>think', '<|im_start|>answer'],
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|end|>'],
];

/** Harmony's closer also ends every other message. */
const GENERAL_CLOSER = '<|end|>';

/** Tokens that frame a reply and are no part of it. */
const REPLY_FRAMES = new RegExp(
  String.raw`<\|start\|>assistant|<\|channel\|>(?:final|commentary)|<\|constrain\|>\w*|<\|(?:message|(?:begin|end)_of_solution|(?:START|END)_RESPONSE)\|>|${END_OF_TURN.source}`,
  'g',
);
const TRAILING_END = new RegExp(String.raw`(?:${END_OF_TURN.source})\s*$`);

/** What is left of Harmony's channels when a server drops special tokens. */
const STRIPPED_OPENER = /^\s*analysis(?=\p{Lu})|assistantanalysis(?=\S)/u;
const STRIPPED_CLOSER = 'assistantfinal';

export interface Thinking {
  /** The text before the first block: usually nothing, or the prompt. */
  preamble: string;
  reasoning: string;
  reply: string;
  status: Status;
  /** The white space that was trimmed from the end of `reasoning`. An offset may fall in it. */
  trailingSpace: string;
  /** Maps an offset in the whole text to one in `reasoning`; undefined outside the thinking. */
  reasoningOffset: (offset: number) => number | undefined;
}

interface Block {
  /** String indexes of the block with its markers, and of the text between them. */
  outer: [number, number];
  inner: [number, number];
  closed: boolean;
}

/** A block's trimmed text, with the string indexes of its start and of the block's end. */
interface Thought {
  text: string;
  start: number;
  end: number;
}

/** Separates thinking from reply. Null when the text has no thinking markers. */
export function splitThinking(text: string): Thinking | null {
  let blocks: Block[] = [];
  for (const [opener, closer] of MARKERS) {
    const found = findBlocks(text, opener, closer);
    if (found[0] && (!blocks[0] || firstMarker(found[0]) < firstMarker(blocks[0]))) blocks = found;
    if (blocks[0] && firstMarker(blocks[0]) === 0) break;
  }
  if (blocks.length === 0) blocks = findStrippedBlock(text);
  return blocks.length > 0 ? assemble(text, blocks) : null;
}

/** Whether a prompt ends by opening the thinking for the model. */
export function opensThinking(prompt: string): boolean {
  const end = prompt.trimEnd();
  return MARKERS.some(([opener]) => end.endsWith(opener));
}

/** Some models end their reply with a closer that closes nothing. */
export function withoutStrayCloser(reply: string): string {
  const text = reply.trim();
  const pair = MARKERS.find(([opener, closer]) => text.endsWith(closer) && !text.includes(opener));
  return pair ? text.slice(0, -pair[1].length).trimEnd() : text;
}

/** Text with no markers, all of which is thinking. */
export function unmarkedThinking(text: string): Thinking {
  return assemble(text, [{ outer: [0, text.length], inner: [0, text.length], closed: true }]);
}

function firstMarker({ outer, inner }: Block): number {
  return inner[0] > outer[0] ? outer[0] : inner[1];
}

function findStrippedBlock(text: string): Block[] {
  const close = text.indexOf(STRIPPED_CLOSER);
  const opener = STRIPPED_OPENER.exec(text) ?? (close < 0 ? null : /^\s*analysis/.exec(text));
  if (!opener || (close >= 0 && close < opener.index)) return [];
  const end = close < 0 ? text.length : close;
  return [
    {
      outer: [opener.index, close < 0 ? end : end + STRIPPED_CLOSER.length],
      inner: [opener.index + opener[0].length, end],
      closed: close >= 0,
    },
  ];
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

  // An opener inside a sentence counts only where nothing else explains a closer.
  const [firstClose = -1] = closers.plain;
  const inSentence =
    openers.plain.length === 0 && (openers.midSentence[0] ?? Infinity) < firstClose;
  const starts = inSentence ? openers.midSentence : openers.plain;
  const inReplyCode = fenceTracker(text);
  const textEnd = text.trimEnd().length;

  let nextClose = 0;
  let nextMention = 0;
  for (const start of [...starts, Infinity]) {
    if (start < position) continue;
    // A closer with no opener ends a block that the chat template opened, or that went on.
    for (let close; (close = closers.plain[nextClose] ?? Infinity) < start; nextClose++) {
      if (close < position || closer === GENERAL_CLOSER) continue;
      const endsReply = close + closer.length >= textEnd;
      if (position === 0 || !(endsReply || inReplyCode(position, close)))
        add(position, position, close);
    }
    if (start === Infinity || (position > 0 && inReplyCode(position, start))) continue;

    let innerStart = start + opener.length;
    // The template and the model may both have opened the block.
    const again = text.slice(innerStart, innerStart + opener.length + 2).indexOf(opener);
    if (again >= 0 && !text.slice(innerStart, innerStart + again).trim()) {
      innerStart += again + opener.length;
    }
    while ((closers.midSentence[nextMention] ?? Infinity) < start) nextMention++;
    add(start, innerStart, closers.plain[nextClose] ?? closers.midSentence[nextMention]);
  }
  return blocks;
}

/** Tells whether `at` is inside a code block of the reply that starts at `from`. Both only grow. */
function fenceTracker(text: string): (from: number, at: number) => boolean {
  let read = 0;
  let inside = false;
  return (from, at) => {
    if (from > read) [read, inside] = [from, false];
    if (text.slice(read, at).split('```').length % 2 === 0) inside = !inside;
    read = at;
    return inside;
  };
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
  const thoughts: Thought[] = [];
  const replies: string[] = [];
  blocks.forEach(({ inner, outer }, index) => {
    const raw = text.slice(...inner);
    const thought = (inner[1] === text.length ? raw.replace(TRAILING_END, '') : raw).trim();
    const start = inner[1] - raw.trimStart().length;
    if (thought) thoughts.push({ text: thought, start, end: inner[1] });
    const reply = text.slice(outer[1], blocks[index + 1]?.outer[0]);
    replies.push(withoutStrayCloser(reply.replace(REPLY_FRAMES, '')));
  });

  const last = thoughts.at(-1);
  let place: Thinking['reasoningOffset'] | undefined;
  return {
    preamble: text.slice(0, blocks[0]?.outer[0]).trim(),
    reasoning: thoughts.map((thought) => thought.text).join('\n\n'),
    reply: replies.filter(Boolean).join('\n\n'),
    status: blocks.at(-1)?.closed ? 'complete' : 'truncated',
    trailingSpace: last
      ? (/^\s*/.exec(text.slice(last.start + last.text.length, last.end))?.[0] ?? '')
      : '',
    reasoningOffset: (offset) => (place ??= offsetMapper(text, thoughts))(offset),
  };
}

function offsetMapper(text: string, thoughts: Thought[]): Thinking['reasoningOffset'] {
  let read = { index: 0, offset: 0 };
  let reasoningLength = 0;
  const spans = thoughts.map(({ text: thought, start, end }) => {
    read = { index: start, offset: read.offset + codePointLength(text.slice(read.index, start)) };
    const length = codePointLength(thought);
    const trailingSpace = end - start - thought.length;
    const span = { from: read.offset, length: length + trailingSpace, offset: reasoningLength };
    reasoningLength += length + 2;
    return span;
  });
  return (offset) => {
    const span = spans.find(({ from, length }) => offset <= from + length);
    return span && span.offset + Math.max(0, offset - span.from);
  };
}
