import type { Content } from '../record/content';
import { Field } from '../record/field';
import type { RecordView } from '../record/record-view';
import { readPrompt, type Prompt } from '../record/turns';
import { readUsage } from '../record/usage';
import { draftOfContent } from './chat-drafts';
import type { Draft, Shape } from './shape';

/** One of the generations in a server's reply. */
interface Choice {
  content: Content;
  /** Why it ended. */
  finish: Field;
  /** The item that holds it, where a reply may have several. */
  within?: [list: Field, item: Field];
}

const REQUEST_KEYS = 'request responses_create_params params modelInput request_body body'.split(
  ' ',
);

/** A server's reply, on its own or wrapped with its request, as in a batch's results. */
export function providerReply(name: string, readChoices: (reply: Field) => Choice[] | null): Shape {
  return {
    name,
    read(view) {
      for (const reply of view.envelopes) {
        const choices = readChoices(reply);
        if (choices) return draftsOfReply(view, reply, choices);
      }
      return null;
    },
  };
}

function draftsOfReply(view: RecordView, reply: Field, choices: Choice[]): Draft[] {
  const { generated, thought } = readUsage(reply);
  const isOnly = choices.length === 1;
  const prompt = requestOf(view.record);
  const id = reply.first('id', 'responseId');
  const model = reply.first('model', 'modelVersion', 'model_version');
  const error = [reply, view.record]
    .map((field) => field.get('error'))
    .find(({ filled }) => filled);

  return choices.map(({ content, finish, within }, index) => {
    const { parts, withheld } = draftOfContent(content);
    return {
      parts: {
        ...parts,
        ...(id.text && !view.id.field && !view.scope.within ? { id } : {}),
        ...(model.text ? { model } : {}),
        ...(finish.text ? { finish_reason: finish } : {}),
        error: error ?? (within?.[1].get('error').filled ? within[1].get('error') : undefined),
        // The count is that of all choices together.
        tokens: isOnly ? generated : Field.ABSENT,
      },
      prompt,
      withheld:
        withheld ||
        thought > 0 ||
        [reply, within?.[1]].some((field) => field?.get('reasoning_withheld').isTrue),
      suffix: isOnly ? undefined : String(index + 1),
      narrowed: within && [within[0], [within[1]]],
    };
  });
}

function requestOf(record: Field): Prompt | undefined {
  const requests = REQUEST_KEYS.flatMap((key) => [record.get(key), record.get(key, 'body')]);
  const asked = requests.map((request) => request.first('messages', 'input', 'contents', 'prompt'));
  const found = asked.find(({ filled }) => filled);
  return found && readPrompt(found);
}
