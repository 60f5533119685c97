export type Speaker = 'system' | 'user' | 'assistant' | 'tool';

/** One turn of a rendered chat. An assistant's text keeps its thinking markers. */
interface TemplateTurn {
  speaker: Speaker;
  text: string;
  /** The string index of `text` in the whole. */
  index: number;
}

const SPEAKERS: readonly (readonly [RegExp, Speaker])[] = [
  [/^(?:assistant|gpt|model|ai|bot|chatbot|agent|function_call|tool_call|\/INST)$/i, 'assistant'],
  [/^(?:user|human|prompter|INST)$/i, 'user'],
  [/^(?:system|developer|SYSTEM_PROMPT)$/i, 'system'],
  [
    /^(?:tool|tool_response|function|observation|ipython|python|(?:functions|browser)\..*)$/i,
    'tool',
  ],
];

/** What starts a turn in each family of templates. The group names the speaker. */
const HEADERS = [
  /<\|im_start\|>(system|developer|user|assistant|tool)(?:<\|im_sep\|>)?/g, // ChatML
  /<[｜|](system|user|assistant|observation)[｜|]>/gi, // DeepSeek, GLM, Phi
  /<\|(?:start_header_id|header_start)\|>(\w+)<\|(?:end_header_id|header_end)\|>/g, // Llama 3, 4
  /\[(\/?INST|SYSTEM_PROMPT)\]/g, // Llama 2, Mistral
  /(?:<start_of_turn>|<\|turn>)(\w+)/g, // Gemma
  /<\|start\|>([\w.]+)(?: to=[\w.]+)?(?:(?:<\|channel\|>commentary)?<\|message\|>)?/g, // Harmony
];

const HEADER_STARTS = ['<|', '<｜', '<start_of_turn>', '[INST]'];

export const END_OF_TURN =
  /<\|(?:im_end|endoftext|end_of_text|eot_id|eom_id|eot|end|return|call)\|>|<[｜|]end▁of▁sentence[｜|]>|<end_of_turn>|<turn\|>/;
const PROMPT_FRAMES = new RegExp(
  String.raw`${END_OF_TURN.source}|<\|(?:begin_of_text|startoftext)\|>|<[｜|]begin▁of▁sentence[｜|]>|<bos>|^\s*<s>|\[gMASK\]|<sop>|\[/SYSTEM_PROMPT\]|<</?SYS>>`,
  'g',
);
const IMAGE_TOKENS = /<\|vision_start\|>(?:<\|image_pad\|>)*<\|vision_end\|>/g;

/** Who a role's name stands for, in a template or a list of messages. */
export function speakerOf(role: string): Speaker | undefined {
  const name = role.normalize('NFKC').trim().replace(/[.:]$/, '');
  return SPEAKERS.find(([names]) => names.test(name))?.[1];
}

/** The turns of a chat that was rendered with a template's tokens; null for any other text. */
export function splitTemplate(text: string): TemplateTurn[] | null {
  if (/^\s*<think>/.test(text) || !HEADER_STARTS.some((start) => text.includes(start))) return null;
  const headers = findHeaders(text);
  const [first] = headers;
  if (!first) return null;
  const before = withoutFrames(text.slice(0, first.index));
  if (before && !followsText(text, headers)) return null;

  const turns: TemplateTurn[] = [];
  const opening = first.speaker === 'assistant' ? 'user' : 'system';
  if (before) turns.push({ speaker: opening, text: before, index: 0 });
  // Harmony starts a message for each channel of one turn.
  const starts = headers.filter(
    ({ speaker }, at) => speaker !== 'assistant' || headers[at - 1]?.speaker !== 'assistant',
  );
  starts.forEach(({ speaker, end }, at) => {
    const said = text.slice(end, starts[at + 1]?.index);
    const own = speaker === 'assistant' ? withoutLastToken(said) : withoutFrames(said);
    turns.push({ speaker, text: own, index: end });
  });
  return turns;
}

/** An assistant's turn as later turns see it. */
export function withoutFrames(text: string): string {
  return text.replace(PROMPT_FRAMES, '').replace(IMAGE_TOKENS, '<image>').trim();
}

interface Header {
  speaker: Speaker;
  index: number;
  end: number;
}

/** The headers of the template whose first one comes soonest. */
function findHeaders(text: string): Header[] {
  let headers: Header[] = [];
  for (const pattern of HEADERS) {
    const found = [...text.matchAll(pattern)].flatMap(({ 0: token, 1: role = '', index }) => {
      const speaker = speakerOf(role);
      const quoted =
        /[`"']/.test(text.charAt(index - 1)) && /[`"']/.test(text.charAt(index + token.length));
      return speaker && !quoted ? [{ speaker, index, end: index + token.length }] : [];
    });
    if (found[0] && found[0].index < (headers[0]?.index ?? Infinity)) headers = found;
  }
  return headers;
}

/**
 * DeepSeek's system prompt has no header, and a saved text may start inside the user's turn. A
 * generation that mentions a header, or runs on into a next turn, is no rendered chat.
 */
function followsText(text: string, [first, second]: Header[]): boolean {
  const before = text.slice(0, first?.index);
  if (/<\|channel\|>analysis| $/.test(before)) return false;
  if (first?.speaker === 'assistant') return !before.includes('</think>');
  return text.startsWith('<｜', first?.index) && second?.speaker === 'assistant';
}

function withoutLastToken(text: string): string {
  return text.replace(/<\/s>\s*(?:<s>\s*)?$/, '');
}
