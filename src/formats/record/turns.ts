import { speakerOf, splitTemplate, withoutFrames, type Speaker } from '../../trace/chat-template';
import { codePointLength } from '../../trace/code-points';
import { opensThinking, splitThinking } from '../../trace/thinking';
import { counted } from '../../trace/wording';
import { readContent, readMessage, toolCallText, type Content } from './content';
import { Field, sourcesOf, type Part } from './field';
import type { Path } from './paths';

export interface Turn extends Content {
  speaker: Speaker;
  /** The messages that it was read from. */
  messages: Field[];
  /** In a rendered chat, the code points before its text. */
  offset?: number;
  /** How it reads in the context of later turns, once that has been worked out. */
  transcript?: string;
}

/** What a model was given. */
export interface Prompt {
  question?: Part;
  /** The other turns, written out. */
  context?: Part;
  system?: Part;
  images: Part[];
  /** The template began the thinking, so the response starts inside it. */
  opensThinking: boolean;
}

/** Each trace of a long chat would otherwise hold all of it. Older turns are in earlier traces. */
const LONGEST_CONTEXT = { characters: 50_000, turns: 100 };
const LABELS = { system: 'System', user: 'User', assistant: 'Assistant', tool: 'Tool' };

export function roleOf(message: Field): Field {
  return message.first('role', 'from', 'speaker');
}

/** A chat may begin with a role of its own, such as a name; that turn is the user's. */
export function isMessageList(field: Field): boolean {
  const isMessage = (item: Field) =>
    speakerOf(roleOf(item).text ?? '') !== undefined || item.has('parts');
  return (
    field.isList &&
    (isMessage(field.get(0)) || (roleOf(field.get(0)).filled && isMessage(field.get(1))))
  );
}

export function turnsOfMessages(list: Field): Turn[] {
  const turns: Turn[] = [];
  for (const message of list.items) {
    const turn = readTurn(message);
    const previous = turns.at(-1);
    // The Responses API and Harmony send the thinking as a message of its own.
    if (
      turn.speaker === 'assistant' &&
      previous?.speaker === 'assistant' &&
      !previous.text &&
      !turn.thinking
    ) {
      const { text, callsTools } = turn;
      Object.assign(previous, { text, callsTools }).messages.push(message);
    } else turns.push(turn);
  }
  return turns;
}

/** Null unless the field's text is a chat that was rendered with a template. */
export function turnsOfTemplate(field: Field): Turn[] | null {
  const whole = field.text ?? '';
  let read = { index: 0, offset: 0 };
  const turns = splitTemplate(whole)?.map(({ speaker, text, index }) => {
    read = { index, offset: read.offset + codePointLength(whole.slice(read.index, index)) };
    return { ...turnOfText(speaker, field, text), offset: read.offset };
  });
  return turns ?? null;
}

export function turnOfText(speaker: Speaker, field: Field, value = field.text ?? ''): Turn {
  const text = { value, path: field.path, sources: [field] };
  return {
    speaker,
    text,
    messages: [],
    images: [],
    withheld: false,
    callsTools: false,
    fromTools: false,
  };
}

function readTurn(message: Field): Turn {
  const role = roleOf(message);
  // The Responses API's calls and reasoning are items with no role.
  const isItem = !role.filled && !message.has('parts');
  const content = isItem
    ? readContent(new Field([message.value], message.path))
    : readMessage(message);
  const named = isItem ? 'assistant' : (speakerOf(role.text ?? '') ?? 'user');
  const turn: Turn = {
    ...content,
    speaker: content.fromTools ? 'tool' : named,
    messages: [message],
  };
  const { text } = content;
  if (text && message.get('channel').text === 'analysis')
    return { ...turn, thinking: text, text: undefined };
  if (text && role.text?.endsWith('_call') && !splitThinking(text.value)) {
    return { ...turn, text: { ...text, value: toolCallText(text.value) }, callsTools: true };
  }
  return turn;
}

/** A prompt as text, a rendered template, content blocks or messages. */
export function readPrompt(field: Field): Prompt {
  const turns = isMessageList(field) ? turnsOfMessages(field) : turnsOfTemplate(field);
  if (!turns) {
    const { text, images } = readContent(field);
    return { question: text, images, opensThinking: false };
  }
  const last = turns.at(-1);
  const begun = last?.speaker === 'assistant' ? last.text?.value : undefined;
  const prompt = promptOf(
    last?.speaker === 'assistant' && !last.messages[0] ? turns.slice(0, -1) : turns,
  );
  return { ...prompt, opensThinking: opensThinking(begun ?? '') };
}

/** The prompt of the turn at `end`. The turns from `since` on are in its context at any length. */
export function promptOf(turns: Turn[], end = turns.length, since = 0): Prompt {
  let asked = end - 1;
  while (asked >= 0 && turns[asked]?.speaker !== 'user') asked--;
  let opening = 0;
  while (opening < end && turns[opening]?.speaker === 'system') opening++;

  const lines: string[] = [];
  const told: Turn[] = [];
  for (let at = end - 1, length = 0; at >= opening; at--) {
    if (
      at < since &&
      (length > LONGEST_CONTEXT.characters || told.length >= LONGEST_CONTEXT.turns)
    ) {
      lines.push(`[${counted(at + 1 - opening, 'earlier turn')} not shown]`);
      break;
    }
    const turn = turns[at]!;
    told.push(turn);
    // The question keeps its place in the context only when turns follow it.
    const line = at === asked && at === end - 1 ? '' : (turn.transcript ??= transcribe(turn));
    if (line) lines.push(line);
    length += line.length + 1;
  }
  const system = turns.slice(0, opening);
  const question = turns[asked];
  const shown = [...new Set([...told.reverse(), ...(question ? [question] : [])])];
  return {
    question: question && gathered(question.text?.value ?? '', [question], question.text?.path),
    context: lines.length > 0 ? gathered(lines.reverse().join('\n\n'), shown) : undefined,
    system:
      opening > 0
        ? gathered(
            system
              .map(({ text }) => text?.value ?? '')
              .join('\n\n')
              .trim(),
            system,
          )
        : undefined,
    images: shown.flatMap(({ speaker, images }) => (speaker === 'assistant' ? [] : images)),
    opensThinking: false,
  };
}

function transcribe({ speaker, text }: Turn): string {
  const said = text?.value ?? '';
  const visible =
    speaker === 'assistant' ? withoutFrames(splitThinking(said)?.reply ?? said) : said.trim();
  return visible && `${LABELS[speaker]}: ${visible}`;
}

function gathered(
  value: string,
  turns: Turn[],
  path: Path | undefined = turns[0]?.messages[0]?.path.slice(0, -1),
): Part {
  const sources = turns.flatMap(({ text, messages }) => [
    ...sourcesOf([text]),
    ...messages.map(roleOf),
  ]);
  return { value, path: path ?? turns[0]?.text?.path ?? [], sources };
}
