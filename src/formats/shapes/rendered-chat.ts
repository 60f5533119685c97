import { turnsOfTemplate } from '../record/turns';
import { draftsOfChat } from './chat-drafts';
import type { Shape } from './shape';

/** A prompt and its generation as one text, with a chat template's tokens. */
export const renderedChat: Shape = {
  name: 'chat template',
  read(view) {
    const isBare = typeof view.record.value === 'string';
    const field = isBare ? view.record : view.named('response').find(({ text }) => text);
    const turns = field && turnsOfTemplate(field);
    const drafts = turns ? draftsOfChat(view, turns) : [];
    if (turns && isBare && drafts.length === 0)
      throw new Error('it is a prompt, with no turn of the model');
    return drafts.length > 0
      ? drafts.map((draft) => ({ ...draft, unmarkedIsThinking: isBare }))
      : null;
  },
};
