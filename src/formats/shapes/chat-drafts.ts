import { isMonologue } from '../../trace/monologue';
import { splitThinking } from '../../trace/thinking';
import type { Content } from '../record/content';
import { sourcesOf, type Field } from '../record/field';
import type { RecordView } from '../record/record-view';
import { promptOf, roleOf, type Turn } from '../record/turns';
import type { Draft } from './shape';

export function holdsThinking({ thinking, text, withheld }: Content): boolean {
  const said = text?.value ?? '';
  return Boolean(thinking ?? (withheld || splitThinking(said) || isMonologue(said)));
}

export function draftOfContent({ thinking, text, withheld }: Content): Draft {
  return { parts: { reasoning: thinking, response: text }, withheld };
}

/**
 * One trace for each assistant turn with thinking. The user's choice of a field picks the turn that
 * holds it. Failing both, the last turn stands for the chat.
 */
export function draftsOfChat(
  view: RecordView,
  turns: Turn[],
  list?: Field,
): (Draft & { turn: Turn })[] {
  const replies = turns.flatMap((turn, at) => (turn.speaker === 'assistant' ? [{ turn, at }] : []));
  const numbered = replies.map((reply, index) => ({ ...reply, number: index + 1 }));
  const isChosen = view.scope.chosen.reasoning || (list && view.scope.chosen.response);
  const path = view.chosen('reasoning')?.path ?? [];
  const holdsChosen = ({ messages }: Turn) =>
    messages.some((message) => message.path.every((key, at) => key === path[at]));
  const thinking = numbered.filter(({ turn }) => (isChosen ? holdsChosen : holdsThinking)(turn));
  const shown = thinking.length > 0 ? thinking : numbered.slice(-1);

  return shown.map(({ turn, at, number }, index) => {
    const since = (shown[index - 1]?.at ?? -1) + 1;
    const own = turns.slice(since, index === shown.length - 1 ? undefined : at + 1);
    const goesOn = !list && own.slice(at + 1 - since).some(({ text }) => text?.value.trim());
    return {
      ...draftOfContent(turn),
      kept: goesOn ? sourcesOf([turn.text]) : undefined,
      turn,
      prompt: promptOf(turns, at, since),
      suffix: replies.length > 1 ? String(number) : undefined,
      earlier: number < replies.length && !isChosen,
      used: sourcesOf(turn.messages.map(roleOf)),
      narrowed: list && [list, own.flatMap(({ messages }) => messages)],
      responseOffset: turn.offset,
    };
  });
}
