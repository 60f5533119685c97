import {
  splitThinking,
  unmarkedThinking,
  withoutStrayCloser,
  type Thinking,
} from '../../trace/thinking';

/** Byte-level vocabularies write a space as Ġ and a line break as Ċ; SentencePiece writes ▁. */
const TOKEN_SPACES = /[ĠĊ]|▁(?=\p{L})/gu;
/** A shorter text may begin a reply by chance. */
const SURELY_REPEATED = 40;

/** Whether `whole` holds `part`, white space aside. */
export function repeats(whole: string, part: string): boolean {
  return whole.includes(part) || whole.replace(/\s+/g, '').includes(part.replace(/\s+/g, ''));
}

/** All of a text that came in several fields, and what was sent twice only once. */
export function mergeTexts(texts: string[]): string {
  return texts.reduce((merged, text) => {
    if (repeats(merged, text)) return merged;
    return repeats(text, merged) ? text : `${merged}\n\n${text}`;
  }, '');
}

/** Thinking from a field of its own, with the response that may repeat or continue it. */
export function thinkingBeside(reasoning: string, response: string): Thinking {
  const split = splitThinking(reasoning);
  // In a field of its own, a marker in mid-text that no reply follows is only quoted.
  const own = split && (!split.preamble || split.reply) ? split : unmarkedThinking(reasoning);
  const said = withoutStrayCloser(response);
  const marked = splitThinking(said === response.trim() ? response : said);
  if (marked?.reasoning && repeats(marked.reasoning, own.reasoning)) return marked;
  const whole = { ...own, reasoning: mergeTexts([own.reasoning, marked?.reasoning ?? '']) };
  if (!marked) return withReply(whole, withoutRepeat(said, own.reasoning));
  const reply = [marked.preamble, marked.reply].filter(Boolean).join('\n\n');
  return { ...withReply(whole, reply), status: marked.status };
}

/** Steps that are not in the record's text are the thinking, and offsets into that text miss them. */
export function thinkingFromSteps(steps: string[], written: Thinking): Thinking {
  const thinking = unmarkedThinking(steps.join('\n\n'));
  if (!written.reasoning) return withReply(thinking, written.reply);
  const reply = written.reply || (written.status === 'complete' ? written.reasoning : '');
  return { ...thinking, reply, status: written.status, reasoningOffset: () => undefined };
}

export function withReply(thinking: Thinking, reply: string): Thinking {
  if (!reply.trim()) return thinking;
  return { ...thinking, reply: mergeTexts([thinking.reply, reply.trim()]), status: 'complete' };
}

export function refuseUndecodedTokens(text: string): void {
  // DeepSeek's special tokens have ▁ in their names.
  const start = text.slice(0, 2000).replace(/<[｜|][\w▁]+[｜|]>/g, '');
  const marks = start.match(TOKEN_SPACES)?.length ?? 0;
  if (marks < 2 || marks < start.split(' ').length) return;
  throw new Error(
    'its text was saved as undecoded tokens, with Ġ, Ċ or ▁ for white space; save what tokenizer.decode() returns',
  );
}

function withoutRepeat(response: string, reasoning: string): string {
  const text = response.trimStart();
  if (!text.startsWith(reasoning)) return response;
  const rest = text.slice(reasoning.length);
  return reasoning.length >= SURELY_REPEATED || /^[^\S\n]*(?:\n|$)/.test(rest) ? rest : response;
}
