import { splitThinking } from '../../trace/thinking';
import type { Role } from '../roles';
import type { Draft } from '../shapes/shape';
import { readContent } from './content';
import { sourcesOf, textOf, type Part } from './field';
import { findQuestion } from './find-reasoning';
import { modelOf, questionOf, reasoningOf, stepsOf, tokensOf } from './named-parts';
import { formatPath } from './paths';
import type { RecordView } from './record-view';
import { readPrompt, type Prompt } from './turns';

export type Parts = Draft['parts'];

const NO_PROMPT: Prompt = { images: [], opensThinking: false };

/** Each role that describes the generation: the user's choice, the shape's, or the usual field. */
export function generationParts(view: RecordView, { parts: own, earlier }: Draft): Parts {
  const ofChat = (role: Role, find: () => Part | undefined) => {
    const chosen = view.chosen(role);
    // The shape may already have read the chosen field, and taken its template apart.
    return chosen && !sourcesOf([own[role]]).includes(chosen) ? find() : (own[role] ?? find());
  };
  const ofTurn: typeof ofChat = (role, find) => (earlier ? own[role] : ofChat(role, find));

  const response = ofTurn('response', () => chosenResponse(view));
  const reasoning = ofTurn('reasoning', () => reasoningBeside(view, response));
  const isSameField =
    reasoning?.value === response?.value && reasoning?.path.join() === response?.path.join();
  return {
    id: ofChat('id', () => (view.scope.within ? undefined : view.id.field)),
    model: ofChat('model', () => modelOf(view)),
    reasoning,
    response: isSameField ? undefined : response,
    steps: ofTurn('steps', () => stepsOf(view)),
    probes: ofTurn('probes', () => view.named('probes').find(({ filled }) => filled)),
    tokens: ofTurn('tokens', () => tokensOf(view)),
    finish_reason: ofTurn('finish_reason', () =>
      view.named('finish_reason').find(({ text }) => text),
    ),
    // In a table, a bare `error` is as often a grader's remark.
    error: ofTurn(
      'error',
      () => view.chosen('error') ?? view.usual('error').find((field) => field.get('message').text),
    ),
  };
}

export function promptFor(view: RecordView, draft: Draft, parts: Parts): Prompt {
  const isChosen = view.chosen('question') !== undefined;
  if (!isChosen && draft.prompt?.question) return draft.prompt;
  if (!isChosen && draft.parts.question) return { ...NO_PROMPT, question: draft.parts.question };
  const taken = new Set(sourcesOf(Object.values(parts)));
  // A chat's own list is no prompt.
  const named = questionOf(view, (field) => field !== draft.narrowed?.[0]);
  const field = named ?? (isChosen ? undefined : findQuestion(view, (free) => !taken.has(free)));
  const found = field ? readPrompt(field) : NO_PROMPT;
  return {
    ...draft.prompt,
    question: undefined,
    ...found,
    images: [...(draft.prompt?.images ?? []), ...found.images],
  };
}

function chosenResponse(view: RecordView): Part | undefined {
  const chosen = view.chosen('response');
  return typeof chosen?.value === 'number' ? chosen : chosen && readContent(chosen).text;
}

function reasoningBeside(view: RecordView, response?: Part): Part | undefined {
  const chosen = view.chosen('reasoning');
  const found = reasoningOf(view);
  if (!chosen) {
    // Beside a response with its own thinking, a `rationale` or a `cot` is the dataset's.
    const isSure = /reason|think|thought/i.test(formatPath(found?.path ?? []));
    return found && (isSure || !splitThinking(textOf(response) ?? '')) ? found : undefined;
  }
  if (chosen.value !== undefined) return found ?? { value: '', path: chosen.path, sources: [] };
  const path = view.scope.chosen.reasoning;
  if (path) throw new Error(`it has no field ${path}, which was chosen for the reasoning`);
  return undefined;
}
