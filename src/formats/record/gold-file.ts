import { textOf } from './field';
import { findGold, goldIn } from './gold';
import { GoldCollector, type GoldAnswers } from './gold-answers';
import { messageOf } from '../problem';
import { openRecord } from '../read-record';
import { RecordView } from './record-view';
import type { RolePaths } from '../roles';
import { readRecords } from '../source';

const DEEPEST_WRAPPER = 2;

/** Reads a file of gold answers. Any fault throws, since a missing answer would go unnoticed. */
export async function loadGoldAnswers(path: string, fields: RolePaths = {}): Promise<GoldAnswers> {
  const collector = new GoldCollector();
  let first: RecordView | undefined;
  let count = 0;
  for await (const raw of readRecords({ path })) {
    const { line } = 'problem' in raw ? raw.problem : raw;
    try {
      if ('problem' in raw) throw new Error(raw.problem.message);
      const view = withChoicesThatHold(openRecord(raw, ++count, fields));
      first ??= view;
      collect(view, collector);
    } catch (error) {
      const place = line === null ? '' : `line ${line}: `;
      throw new Error(`${path}: ${place}${messageOf(error)}`, { cause: error });
    }
  }
  if (collector.isEmpty && first && count === 1) collectTable(first, collector);
  if (!collector.isEmpty) return collector.answers;
  const keys = first?.record.keys.slice(0, 12).join(', ') || 'none';
  throw new Error(
    `${path}: no gold answers found: expected "gold" or "answer" with an "id" or a "question" (its fields: ${keys}); name another with --field gold=PATH`,
  );
}

/** A path that the user chose for the traces counts here too, where it leads somewhere. */
function withChoicesThatHold(view: RecordView): RecordView {
  const roles = (['id', 'question', 'gold'] as const).filter((role) => view.chosen(role)?.filled);
  const chosen = Object.fromEntries(roles.map((role) => [role, view.scope.chosen[role]]));
  return new RecordView(view.record, { ...view.scope, chosen });
}

function collect(view: RecordView, collector: GoldCollector): void {
  if (collector.add(view) || view.scope.depth >= DEEPEST_WRAPPER) return;
  for (const [key, field] of view.record.entries) {
    if (field.structure) collect(view.wrappedRecord(field, key), collector);
  }
}

/** One object whose keys are ids: `{"q1": "7"}` or `{"q1": {"answer": "7"}}`. */
function collectTable(view: RecordView, collector: GoldCollector): void {
  if (!view.record.isObject || view.id.field || view.named('question')[0] || view.named('gold')[0])
    return;
  for (const [id, field] of view.record.entries) {
    const gold = field.isObject
      ? findGold(view.wrappedRecord(field, id), () => false)
      : goldIn(field);
    const answer = textOf(gold);
    if (answer !== undefined) collector.addById(id, answer);
  }
}
