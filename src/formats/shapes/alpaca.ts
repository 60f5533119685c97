import { Field } from '../record/field';
import { turnOfText } from '../record/turns';
import { draftsOfChat } from './chat-drafts';
import type { Shape } from './shape';

/** `instruction` and `output`, after any `history` of pairs. `input` is the context. */
export const alpaca: Shape = {
  name: 'Alpaca',
  read(view) {
    const { record } = view;
    const [instruction, output] = [record.get('instruction'), record.get('output')];
    if (
      !instruction.text ||
      !output.text ||
      view.usual('reasoning').length + view.usual('steps').length > 0
    )
      return null;

    const history = record.get('history').items.map((pair) => [pair.get(0), pair.get(1)]);
    const turns = [...history, [instruction, output]].flatMap(
      ([asked = Field.ABSENT, said = Field.ABSENT]) => [
        turnOfText('user', asked),
        turnOfText('assistant', said),
      ],
    );
    return draftsOfChat(view, turns).map((draft) => ({ ...draft, kept: undefined }));
  },
};
