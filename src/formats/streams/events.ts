import type { Bytes } from '../bytes';
import type { Split } from '../containers/container';
import { jsonLines } from '../containers/json-lines';

export const DONE = '[DONE]';
/** More lines than this are no single event. */
const LONGEST_EVENT = 10_000;

/**
 * The data of each server-sent event, and each line of bare JSON. Captures often lose the blank
 * lines between events, so a line that is complete on its own is an event.
 */
export async function* eventsOf(bytes: Bytes): AsyncGenerator<Split> {
  let held: string[] = [];
  let first = 0;
  let inHeaders = false;
  function* release(): Generator<Split> {
    if (held.length > 0) yield { line: first, json: Buffer.from(held.join('\n'), 'latin1') };
    held = [];
  }

  for await (const split of jsonLines.split(bytes, undefined)) {
    if ('problem' in split) {
      yield split;
      continue;
    }
    const { line } = split;
    const text = Buffer.from(split.json).toString('latin1').replace(/\r$/, '');
    const [prefix = '', field] = /^(data|error|event|id|retry|): ?/.exec(text) ?? [];
    // `curl -i` saves the response's headers too.
    inHeaders = text.startsWith('HTTP/') || (inHeaders && !prefix && /^[\w-]+:/.test(text));
    const body = text.slice(prefix.length);
    if (inHeaders || !body || (prefix && field !== 'data' && field !== 'error')) continue;

    // llama.cpp once sent failures in a field of their own.
    const data = field === 'error' ? `{"error":${body}}` : body;
    const isWhole = field !== 'data' || data.startsWith(DONE) || /^\{.*\} *$/s.test(data);
    if (isWhole || line !== first + held.length || held.length >= LONGEST_EVENT) yield* release();
    if (held.length === 0) first = line;
    held.push(data);
    if (isWhole) yield* release();
  }
  yield* release();
}
