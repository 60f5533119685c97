import { codePointLength, indexAfterCodePoints } from '../trace/code-points';
import type { Trace } from '../trace/trace';
import type { TextMatch, TextQuery } from './row-source';

const FIELDS = ['question', 'reasoning', 'reply'] as const;
const LONGEST_QUERY = 2000;
const SNIPPET_SIDE = 40;
const SNIPPET_MATCH = 120;

export function escapeRegex(text: string): string {
  return text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');
}

/** Throws, with the cause, if the query is not one that can be searched for. */
export function queryPattern({ text, regex, caseSensitive }: TextQuery): RegExp {
  if (codePointLength(text) > LONGEST_QUERY)
    throw new Error(`the text to search for is over the limit of ${LONGEST_QUERY} characters`);
  try {
    return new RegExp(regex ? text : escapeRegex(text), caseSensitive ? 'mu' : 'imu');
  } catch (error) {
    const cause = (error as Error).message.split(': ').at(-1)?.toLowerCase();
    throw new Error(`the regular expression is invalid: ${cause}`, { cause: error });
  }
}

/**
 * Finds a trace's first match. Throws as `queryPattern` does. A regular expression may take any
 * length of time, so run one only on a thread that can be ended.
 */
export function textMatcher(
  query: TextQuery,
): (trace: Pick<Trace, TextMatch['field']>) => TextMatch | null {
  const pattern = queryPattern(query);
  return (trace) => {
    for (const field of FIELDS) {
      const text = trace[field];
      const found = text ? pattern.exec(text) : null;
      if (!found) continue;
      const start = codePointLength(text.slice(0, found.index));
      const snippet = snippetAt(text, found.index, found.index + found[0].length);
      return { field, start, end: start + codePointLength(found[0]), snippet };
    }
    return null;
  };
}

function snippetAt(text: string, from: number, to: number): TextMatch['snippet'] {
  let opening = Math.max(0, from - SNIPPET_SIDE);
  if ((text.codePointAt(opening - 1) ?? 0) > 0xffff) opening--;
  return {
    before: (opening > 0 ? '…' : '') + oneLine(text.slice(opening, from)).trimStart(),
    match: oneLine(shortened(text.slice(from, to), SNIPPET_MATCH)),
    after: oneLine(shortened(text.slice(to), SNIPPET_SIDE)).trimEnd(),
  };
}

function shortened(text: string, limit: number): string {
  const end = indexAfterCodePoints(text, limit);
  return end < text.length ? `${text.slice(0, end)}…` : text;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}
