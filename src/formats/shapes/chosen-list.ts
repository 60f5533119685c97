import { speakerOf } from '../../trace/chat-template';
import { Field } from '../record/field';
import { formatPath } from '../record/paths';
import type { RecordView } from '../record/record-view';
import { isMessageList, roleOf } from '../record/turns';
import { generationsIn } from './nested-records';
import type { Inner, Shape } from './shape';

/** A list that the user's path runs through with `[*]`: each item is a generation. */
export const chosenList: Shape = {
  name: 'chosen list',
  read(view) {
    const list = view.chosenList;
    if (!list) return null;
    const found = isMessageList(list) ? assistantTurns(view, list) : generationsIn(view, list);
    return found.length > 0 ? found : null;
  },
};

/** The chat as it stood after each of the assistant's messages. */
function assistantTurns(view: RecordView, list: Field): Inner[] {
  const messages = list.items.map(({ value }) => value);
  return list.items.flatMap((message, at) => {
    if (!isAssistant(message)) return [];
    const chat = new Field(messages.slice(0, at + 1), list.path);
    const picks = new Map([[list, list.each(String(at))]]);
    // From the second turn on, the chat adds the turn's number itself.
    const isFirst = !chat.items.slice(0, at).some(isAssistant);
    const id = isFirst ? `${view.id.text}/1` : view.id.text;
    return {
      view: view.generation(id, picks, [[list.name, chat]]),
      place: formatPath(message.path),
    };
  });
}

function isAssistant(message: Field): boolean {
  return speakerOf(roleOf(message).text ?? '') === 'assistant';
}
