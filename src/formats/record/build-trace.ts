import { codePointLength } from '../../trace/code-points';
import type { Trace } from '../../trace/trace';
import { ROLES, type RolePaths } from '../roles';
import type { Draft } from '../shapes/shape';
import { buildThinking } from './build-thinking';
import { generationParts, promptFor, type Parts } from './draft-parts';
import { Field, sourcesOf, textOf, type Part } from './field';
import { findGold, isOwnAnswer, ownAnswerOf } from './gold';
import { textWithoutImages, withoutImages } from './images';
import { errorText, imagesOf, optionsOf } from './named-parts';
import { explainNoReasoning } from './no-reasoning';
import { formatPath } from './paths';
import { readProbes } from './probes';
import type { RecordView } from './record-view';
import type { Prompt } from './turns';
import { readUsage } from './usage';

interface Built {
  trace: Trace;
  paths: RolePaths;
  /** What ended the generation early, if a failure did. */
  failure?: string;
}

const CUT_SHORT =
  /^(?:length|max_(?:output_)?tokens|model_length|model_context_window_exceeded|error|abort(?:ed)?)$/i;
const QUESTION_LABEL = /^(?:question|problem|q|user):\s*/i;

/** Completes a shape's draft from the record's other fields and the user's choices. */
export function buildTrace(view: RecordView, draft: Draft): Built {
  const parts = generationParts(view, draft);
  const prompt = promptFor(view, draft, parts);
  const failure =
    parts.error instanceof Field && parts.error.filled ? errorText(parts.error) : undefined;
  const pictures = [...imagesOf(view), ...(view.chosen('images') ? [] : prompt.images)];
  const images = new Set(pictures.flatMap(({ value }) => value as string[]));
  const text = (part?: Part) => textWithoutImages(textOf(part) ?? '', images);

  const givenSteps = parts.steps?.value as string[] | undefined;
  const thinking = buildThinking({
    reasoning: parts.reasoning && text(parts.reasoning),
    response: text(parts.response),
    steps: givenSteps,
    unmarkedIsThinking: draft.unmarkedIsThinking ?? false,
    opened: prompt.opensThinking,
    withheld: Boolean(draft.withheld) || (!draft.earlier && readUsage(view.record).thought > 0),
    cutShort: failure !== undefined || CUT_SHORT.test(textOf(parts.finish_reason) ?? ''),
  });
  if (!thinking) throw new Error(explainNoReasoning(view, parts.response, failure));

  const { preamble, reasoning, status } = thinking;
  const asked = text(prompt.question) || preamble.replace(QUESTION_LABEL, '');
  const options = draft.earlier ? undefined : optionsOf(view, asked);
  const question = options ? `${asked}\n\n${text(options)}`.trim() : asked;
  const ownAnswer =
    thinking.reply || parts.response || draft.earlier ? undefined : ownAnswerOf(view);
  const replies = [
    preamble.includes(asked.trim()) ? '' : preamble,
    thinking.reply,
    text(ownAnswer).trim(),
  ];
  const said = { question, reasoning, reply: replies.filter(Boolean).join('\n\n'), status };

  const all: Parts = {
    ...parts,
    response: parts.response ?? ownAnswer,
    question: prompt.question,
    options,
    images: pictures[0],
  };
  const taken = new Set(sourcesOf(Object.values(all)));
  const contexts = contextsOf(view, prompt, taken);
  all.context = contexts[0];
  all.gold = view.chosen('gold') ? undefined : draft.parts.gold;
  if (!draft.earlier) {
    all.gold ??= findGold(
      view,
      (field, answer) => taken.has(field) || isOwnAnswer(view, said, field, answer),
    );
  }

  // These hold more than the trace keeps of them.
  const replaced =
    thinking.fromSteps && text(parts.reasoning ?? parts.response).trim() !== said.reply;
  const kept = [
    parts.finish_reason,
    parts.error,
    ...(replaced ? [parts.reasoning, parts.response] : []),
  ];
  const used = new Set(
    sourcesOf([
      ...Object.values(all),
      ...contexts,
      ...pictures,
      prompt.system,
      ...(draft.used ?? []),
    ]),
  );
  for (const part of sourcesOf([...kept, ...(draft.kept ?? [])])) used.delete(part);

  const id = textOf(parts.id) ?? view.id.text;
  const place = (offset: number) => thinking.reasoningOffset(offset - (draft.responseOffset ?? 0));
  const trace: Trace = {
    id: draft.suffix ? `${id}/${draft.suffix}` : id,
    model: textOf(parts.model) ?? null,
    ...said,
    context: contexts.map(text).join('\n\n') || undefined,
    gold: textOf(all.gold) ?? null,
    givenSteps,
    probes: parts.probes instanceof Field ? readProbes(parts.probes, place) : [],
    recordedTokens: parts.tokens?.value as number | undefined,
    fields: withoutImages(otherFields(view, draft, used, prompt), images) as Trace['fields'],
  };
  keepSpaceBeforeProbes(trace, thinking.trailingSpace);
  if (images.size > 0) trace.images = [...images];
  return { trace, paths: pathsOf({ ...all, id: all.id ?? view.id.field }), failure };
}

/** A paragraph break before the last probe had closed a step by then, so it must not be trimmed. */
function keepSpaceBeforeProbes(trace: Trace, trailingSpace: string): void {
  const lastCut = trace.probes.reduce((last, { offset = 0 }) => Math.max(last, offset), 0);
  const beyond = lastCut > 0 ? lastCut - codePointLength(trace.reasoning) : 0;
  if (beyond > 0) trace.reasoning += trailingSpace.slice(0, beyond);
}

/** The record's own context, then the chat's other turns. */
function contextsOf(view: RecordView, prompt: Prompt, taken: Set<Part>): Part[] {
  const isFree = (field: Field) => !taken.has(field) && field.value !== prompt.question?.value;
  const own = view
    .named('context')
    .find((field) => field.text && !field.structure && isFree(field));
  // Inspect's `input` is what the first message was made from.
  const isRepeated = own && textOf(prompt.question)?.includes(own.text?.trim() ?? '');
  return [isRepeated ? undefined : own, view.chosen('context') ? undefined : prompt.context].filter(
    (part) => part !== undefined,
  );
}

function otherFields(
  { record, scope }: RecordView,
  draft: Draft,
  used: Set<Part>,
  { system }: Prompt,
): Trace['fields'] {
  const rest = record.rest(used, new Map(draft.narrowed && [draft.narrowed]));
  const isKeyed = record.isObject && !record.text;
  const own = (isKeyed || rest === undefined ? rest : { record: rest }) as
    Trace['fields'] | undefined;
  const dataset =
    scope.shared.first('dataset', 'dataset_name').text ?? scope.shared.get('eval', 'task').text;
  return {
    ...(dataset ? { dataset } : {}),
    ...(system?.value
      ? { [own && 'system' in own ? 'system_message' : 'system']: system.value }
      : {}),
    ...own,
  };
}

function pathsOf(parts: Parts): RolePaths {
  const paths: RolePaths = {};
  for (const role of ROLES) {
    const part = parts[role];
    if (part?.path.length) paths[role] = formatPath(part.path);
  }
  return paths;
}
