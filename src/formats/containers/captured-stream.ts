import { MAX_RECORD_BYTES } from '../limits';
import { Field } from '../record/field';
import { usualFields } from '../record/field-names';
import { isObject } from '../record/paths';
import { readChunk, type Chunk } from '../streams/delta';
import { DONE, eventsOf } from '../streams/events';
import { Reply } from '../streams/reply';
import { oversized, recordOf, valueOf, type Container, type Split } from './container';
import { jsonValues } from './json-values';
import { blockOf } from './json/json-reader';
import { OPEN_OBJECT, ValueScanner } from './json/value-scanner';

const OPENS_EVENTS = /^\s*(?:HTTP\/\d|(?:data|error|event|id|retry|):)/;
const HAS_DATA = /^(?:data|error): ?\{/m;
/** Its first chunk repeats the request, and so may be longer than the head. */
const OPENS_RESPONSE = /^[\s[]*\{\s*"type": ?"response\.created"/;
const CHAT_CHUNK = /"delta"\s*:\s*\{|"chat\.completion\.chunk"|"prompt_filter_results"/;
/** An array of chunks, or chunks that were pretty-printed. */
const SPANS_LINES = /^\s*(?:\[|\{\s*\n)/;
/** A log may interleave this many replies. */
const MOST_OPEN = 256;

/** The chunks that a server streamed, as server-sent events or JSON: a record for each reply. */
export const capturedStream: Container = {
  name: 'captured stream',

  recognises: (head) =>
    (OPENS_EVENTS.test(head) && HAS_DATA.test(head)) ||
    OPENS_RESPONSE.test(head) ||
    opensWithChunk(head),

  async *split(bytes, path, head = '') {
    const replies = new Replies();
    for await (const event of SPANS_LINES.test(head)
      ? jsonValues.split(bytes, path)
      : eventsOf(bytes)) {
      const value = valueOf(event);
      const chunk = readChunk(value);
      if ('problem' in event) yield event;
      else if (chunk) replies.add(chunk, event.line);
      else if (Buffer.from(event.json).toString().includes(DONE) && !isObject(value)) replies.end();
      else if (!isObject(value)) {
        const message = 'a chunk is not a JSON object, so its text is missing from the reply';
        yield { problem: { line: event.line, message } };
      } else if (!('type' in value)) {
        // It is no event that can be passed over, and may be a whole reply.
        yield { line: event.line, json: event.json };
      }
      yield* replies.release(MOST_OPEN);
    }
    yield* replies.release(0);
  },
};

/** Gemini's and Ollama's whole replies look like chunks, but have ended. */
function opensWithChunk(head: string): boolean {
  const start = /^[\s[]*\{/.exec(head)?.[0].length;
  if (!start) return false;
  const bytes = Buffer.from(head.slice(start - 1));
  const end = new ValueScanner(OPEN_OBJECT, { line: 1, blankFrom: -1 }).scan(blockOf(bytes, 0), 0);
  const value = valueOf({ line: 1, json: bytes.subarray(0, Math.max(0, end)) });
  const chunk = readChunk(value);
  if (!chunk || chunk.error !== undefined || !isObject(value)) return false;
  // A record of a data set may have `choices` or `done` too.
  if (usualFields(new Field(value))('question').length > 0) return false;
  if ('choices' in value && value.object !== 'text_completion')
    return CHAT_CHUNK.test(bytes.toString('utf8', 0, end));
  return chunk.place === 'start' || isUnfinished(chunk);
}

function isUnfinished({ deltas }: Chunk): boolean {
  return deltas.length > 0 && deltas.every(({ finish }) => !finish);
}

interface Open {
  reply: Reply;
  line: number;
}

/** Sorts chunks into replies, and releases these in the order in which they began. */
class Replies {
  private readonly open: Open[] = [];
  private current?: Reply;

  add(chunk: Chunk, line: number): void {
    const named = chunk.id && this.open.findLast(({ reply }) => reply.id === chunk.id)?.reply;
    // Some servers give every chunk an id of its own.
    const continues =
      !chunk.id || !this.current?.id || (chunk.place === 'middle' && !this.current.isOver);
    let reply = named || (continues ? this.current : undefined);
    if (!reply || reply.done || chunk.place === 'start' || reply.rejects(chunk)) {
      if (!chunk.id && chunk.deltas.length === 0 && !chunk.error && !chunk.place) return;
      reply = new Reply();
      this.open.push({ reply, line });
    }
    this.current = reply;
    if (reply.length <= MAX_RECORD_BYTES) reply.add(chunk);
  }

  end(): void {
    if (this.current) this.current.done = true;
  }

  /** Keeps at most `room` replies. One that has ended may still get its count of tokens. */
  *release(room: number): Generator<Split> {
    for (let first; (first = this.open[0]); this.open.shift()) {
      const { reply, line } = first;
      const isSettled = reply.done || (reply.isOver && reply !== this.current && reply.isCounted);
      if (!isSettled && this.open.length <= room) return;
      yield reply.length > MAX_RECORD_BYTES ? oversized(line) : recordOf(reply.completion(), line);
    }
  }
}
