import { isMonologue } from '../../trace/monologue';
import { locateSteps } from '../../trace/segmenter';
import { splitThinking, unmarkedThinking, type Thinking } from '../../trace/thinking';
import { refuseUndecodedTokens, thinkingBeside, thinkingFromSteps, withReply } from './thoughts';

interface Generation {
  /** Empty when the record has a place for thinking, and none in it. */
  reasoning?: string;
  response: string;
  steps?: string[];
  unmarkedIsThinking: boolean;
  /** The prompt opened the thinking. */
  opened: boolean;
  withheld: boolean;
  /** It ran out of tokens, or failed. */
  cutShort: boolean;
}

/** Separates a generation's thinking from its reply. Null when it has none. */
export function buildThinking(generation: Generation): (Thinking & { fromSteps?: boolean }) | null {
  const { reasoning, response, steps, withheld, cutShort } = generation;
  refuseUndecodedTokens(reasoning || response || (steps?.[0] ?? ''));
  const written = findWritten(generation);
  if (steps && !(written && locateSteps(written.reasoning, steps))) {
    return { ...thinkingFromSteps(steps, written ?? noThinking(response)), fromSteps: true };
  }
  if (withheld && !written?.reasoning)
    return { ...(written ?? noThinking(response)), status: 'withheld' };
  return written && cutShort && !written.reply && !written.wasClosed
    ? { ...written, status: 'truncated' }
    : written;
}

function findWritten(generation: Generation): (Thinking & { wasClosed?: boolean }) | null {
  const { reasoning, response, steps, unmarkedIsThinking, opened, withheld } = generation;
  if (reasoning?.trim()) return thinkingBeside(reasoning, response);
  const marked = splitThinking(response);
  if (marked) return { ...marked, wasClosed: marked.status === 'complete' };
  if (!response.trim() || withheld) return null;
  if (opened && reasoning === undefined)
    return { ...unmarkedThinking(response), status: 'truncated' };
  if (unmarkedIsThinking || steps || isMonologue(response)) return unmarkedThinking(response);
  return reasoning === undefined ? null : noThinking(response);
}

function noThinking(reply: string): Thinking {
  return withReply(unmarkedThinking(''), reply);
}
