import type { Field } from '../record/field';
import type { RecordView } from '../record/record-view';
import { isMessageList, turnsOfMessages } from '../record/turns';
import { draftsOfChat, holdsThinking } from './chat-drafts';
import type { Shape } from './shape';

const PROMPT_NAME = /prompt|input|history|context|example|shot|judge|grad/i;

/** A list of messages, as OpenAI, ShareGPT, Anthropic, Gemini and trainers write them. */
export const messages: Shape = {
  name: 'messages',
  read(view) {
    const lists = messageLists(view);
    if (lists.length === 0) return null;
    const hasOwnResponse = view
      .usual('response')
      .some((field) => field.filled && !lists.includes(field));

    const seen = new Set<string>();
    const chats = lists.flatMap((list) => {
      const turns = turnsOfMessages(list);
      const last = turns.at(-1);
      // Beside a response, a chat that does not end in thinking is its prompt.
      if (!last || (hasOwnResponse && !(last.speaker === 'assistant' && holdsThinking(last))))
        return [];
      const ending = `${last.thinking?.value}${last.text?.value}`;
      if (seen.has(ending)) return [];
      seen.add(ending);
      const drafts = draftsOfChat(view, turns, list);
      return drafts.length > 0 ? [{ name: list.name, drafts }] : [];
    });
    if (chats.length <= 1) return chats[0]?.drafts ?? null;
    return chats.flatMap(({ name, drafts }) =>
      drafts.map((draft) => ({
        ...draft,
        suffix: draft.suffix ? `${name}/${draft.suffix}` : name,
      })),
    );
  },
};

function messageLists({ record }: RecordView): Field[] {
  if (record.isList) return isMessageList(record) ? [record] : [];
  return record.entries.flatMap(([key, field]) =>
    isMessageList(field) && !PROMPT_NAME.test(key) ? field : [],
  );
}
