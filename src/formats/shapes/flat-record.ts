import { splitThinking } from '../../trace/thinking';
import { isBlockList, readContent } from '../record/content';
import { textOf, type Field } from '../record/field';
import { findResponse, findThinking } from '../record/find-reasoning';
import { reasoningOf, stepsOf } from '../record/named-parts';
import { draftOfContent, holdsThinking } from './chat-drafts';
import type { Draft, Shape } from './shape';

/** An object whose fields have the usual names, or whose thinking shows by its content. */
export const flatRecord: Shape = {
  name: 'record',
  read(view) {
    if (!view.record.isObject) return null;
    const responses = view.named('response').filter(isResponse);
    const isMarked = ({ text }: Field) => text !== undefined && splitThinking(text) !== null;
    const field =
      (responses.length > 1 && responses.find(isMarked)) ||
      responses.find(({ filled }) => filled) ||
      responses[0];
    const content = field && readContent(field);
    const draft: Draft = content ? draftOfContent(content) : { parts: {} };
    // An answer may be a bare number.
    if (typeof field?.value === 'number') draft.parts.response = field;

    const { reasoning, response } = view.scope.chosen;
    const isSettled = reasoning !== undefined || Boolean(response);
    if (reasoningOf(view) ?? stepsOf(view) ?? (content && holdsThinking(content))) return [draft];
    const found = isSettled ? undefined : findThinking(view);
    if (found)
      return [
        {
          parts: {
            ...found,
            response: found.reasoning ? (draft.parts.response ?? found.response) : found.response,
          },
        },
      ];

    // Beside a field for thinking that is empty, the response is a reply.
    const empty =
      reasoning === ''
        ? undefined
        : view.named('reasoning').find(({ value, filled }) => value !== undefined && !filled);
    if (empty) return [{ ...draft, parts: { ...draft.parts, reasoning: empty } }];
    if (field)
      return [{ ...draft, unmarkedIsThinking: !isBlockList(field) && textOf(field) !== undefined }];
    const unnamed = isSettled || response === '' ? undefined : findResponse(view);
    return unnamed ? [{ parts: { response: unnamed }, unmarkedIsThinking: true }] : null;
  },
};

function isResponse(field: Field): boolean {
  if (isBlockList(field) || typeof field.value === 'number') return true;
  if (typeof field.value === 'string') return !field.get(0).isObject;
  const { thinking, text } = readContent(field);
  return field.isObject && Boolean(thinking ?? text);
}
