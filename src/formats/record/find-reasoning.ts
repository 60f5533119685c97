import { isMonologue } from '../../trace/monologue';
import { splitThinking } from '../../trace/thinking';
import type { Field } from './field';
import { formatPath } from './paths';
import type { RecordView } from './record-view';
import { repeats } from './thoughts';

const DEEPEST = 4;
/** Shorter text under a telling name is a setting or a label. */
const SHORTEST_NAMED = 40;

const THINKING_NAME =
  /reasoning|think|thought|scratch|rationale|monologue|(?:^|[^a-z])cot(?:$|[^a-z])/i;
const REPLY_NAME = /response|reply|output|completion|generat|attempt|answer|solution|final/i;
const QUESTION_NAME = /question|problem|prompt|query|instruction|(?:^|_)(?:q|task|user)(?:$|_)/i;
const NOT_THE_MODELS =
  /judge|grader|grading|critique|feedback|rubric|system|template|config|^tools$/i;
const REFERENCE = /^(?:answer|solution)$|gold|reference|truth|expected|correct/i;

interface FoundText {
  reasoning?: Field;
  response?: Field;
}

/** Whether an object holds like records under their ids or names. */
export function isTable(field: Field): boolean {
  const records = field.isObject ? field.entries.map(([, record]) => record) : [];
  const [first, second = first] = records;
  if (!first || !records.every(({ isObject }) => isObject)) return false;
  return first.keys.filter((key) => second?.has(key)).length * 2 > first.keys.length;
}

/** The fields with text, outside lists and tables, that no role other than the gold answer has a name for. */
export function unnamedTexts(view: RecordView): Field[] {
  const roles = ['id', 'model', 'question', 'context', 'reasoning', 'response', 'error'] as const;
  const named = new Set(roles.flatMap((role) => [...view.usual(role), ...view.named(role)]));
  const textsIn = (field: Field, depth: number): Field[] => {
    if (NOT_THE_MODELS.test(field.name) || isTable(field)) return [];
    if (field.isObject)
      return depth < DEEPEST ? field.entries.flatMap(([, inner]) => textsIn(inner, depth + 1)) : [];
    return field.text && !field.isList && !named.has(field) ? [field] : [];
  };
  return textsIn(view.record, 0);
}

/** Finds thinking under an unusual name. Throws when several fields hold different thinking. */
export function findThinking(view: RecordView): FoundText | undefined {
  const texts = unnamedTexts(view);
  const isMarked = ({ text = '' }: Field) => Boolean(splitThinking(text)?.reasoning);
  const candidates = texts.filter(
    (field) => isNamed(field, THINKING_NAME) || isMarked(field) || isMonologue(field.text ?? ''),
  );
  const found = only(candidates);
  if (!found) return undefined;
  if (isMarked(found)) return { response: found };
  const replies = texts.filter(
    (field) =>
      !candidates.includes(field) &&
      REPLY_NAME.test(field.name) &&
      !REFERENCE.test(field.name) &&
      !/extract|pred/i.test(field.name),
  );
  return { reasoning: found, response: replies.length === 1 ? replies[0] : undefined };
}

/** A generation with no markers, under a name such as `llm_output`. */
export function findResponse(view: RecordView): Field | undefined {
  const isGenerated = (field: Field) =>
    isNamed(field, /response|output|completion|generat|model.?answer/i);
  return only(unnamedTexts(view).filter(isGenerated));
}

/** The one text whose name or question mark shows it to be the question. */
export function findQuestion(
  view: RecordView,
  isFree: (field: Field) => boolean,
): Field | undefined {
  const texts = unnamedTexts(view).filter(
    (field) => isFree(field) && /\s|\P{ASCII}|\?/u.test(field.text ?? ''),
  );
  const named = texts.filter(({ name }) => QUESTION_NAME.test(name));
  const found =
    named.length > 0 ? named : texts.filter(({ text = '' }) => /[?？]$/.test(text.trimEnd()));
  return found.length === 1 ? found[0] : undefined;
}

function isNamed({ name, text = '' }: Field, pattern: RegExp): boolean {
  return pattern.test(name) && !REFERENCE.test(name) && text.length >= SHORTEST_NAMED;
}

/** The one candidate, not counting those that it repeats. */
function only(candidates: Field[]): Field | undefined {
  const [longest] = candidates.toSorted((a, b) => (b.text?.length ?? 0) - (a.text?.length ?? 0));
  const distinct = candidates.filter(
    (field) => field === longest || !repeats(longest?.text ?? '', field.text ?? ''),
  );
  if (distinct.length <= 1) return longest;
  const paths = distinct.slice(0, 12).map(({ path }) => formatPath(path));
  throw new Error(
    `several fields may hold the reasoning: ${paths.join(', ')}; choose one, as in ${suggestion(paths[0] ?? '')}`,
  );
}

export function suggestion(path: string): string {
  return /^[\w.]+$/.test(path) ? `--field reasoning=${path}` : `--field 'reasoning=${path}'`;
}
