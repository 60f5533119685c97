import { textOf, type Part } from './field';
import { suggestion, unnamedTexts } from './find-reasoning';
import { errorText } from './named-parts';
import { formatPath } from './paths';
import type { RecordView } from './record-view';

/** Why a record gives no trace, and what the user can do. `response` is its plain reply, if any. */
export function explainNoReasoning(view: RecordView, response?: Part, failure?: string): string {
  const { record, scope } = view;
  const recorded = view.envelopes.map((field) => field.get('error')).find(({ filled }) => filled);
  const hasReply = Boolean(textOf(response)?.trim());
  const cause = failure ?? (recorded && !hasReply ? errorText(recorded) : undefined);
  if (cause !== undefined) return `the generation failed: ${cause}`;
  if (response && hasReply) {
    const path = formatPath(response.path);
    const hint = path && `; to read that as thinking, use ${suggestion(path)}`;
    return `no reasoning found: it holds only a plain reply${hint}`;
  }
  if (!record.structure) return 'a record must be an object or a string';

  for (const role of ['reasoning', 'response', 'steps'] as const) {
    const path = scope.chosen[role];
    if (path && !view.chosen(role)?.filled)
      return `it has no text in ${path}, which was chosen for the ${role}`;
  }
  const responses = view.named('response');
  if (responses.some((field) => typeof field.get(0).value === 'number')) {
    return 'its response was saved as token ids; save what tokenizer.decode() returns';
  }
  if (responses.some(({ filled }) => !filled)) return 'its response is empty';

  const keys = (record.isObject && record.keys.slice(0, 12).join(', ')) || 'none';
  const [longest] = unnamedTexts(view).sort(
    (a, b) => (b.text?.length ?? 0) - (a.text?.length ?? 0),
  );
  return `no reasoning found in its fields (${keys}); if one holds it, name it, as in ${suggestion(formatPath(longest?.path ?? ['PATH']))}`;
}
