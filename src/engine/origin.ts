import { fieldChoices } from '../formats/field-choices';
import { readRecord } from '../formats/read-record';
import { ROLE_TITLES, ROLES } from '../formats/roles';
import { splitKey, type TraceKey } from '../table/row';
import type { RowInputs } from './source-rows';
import type { Origin } from './viewer-api';

/** It also answers for a record that could not be read, which is when a mapping is most needed. */
export async function originOf({ index, scorer }: RowInputs, key: TraceKey): Promise<Origin> {
  const { record, part } = splitKey(key);
  const [raw] = await index.read(record, record + 1);
  if (!raw) throw new Error(`there is no record ${record + 1}`);
  const { reading } = scorer.analyzer;
  const entry = readRecord(raw, raw.number, reading)[part];
  const mapping = entry && 'mapping' in entry ? entry.mapping : undefined;
  return {
    file: index.fileOf(record).name,
    line: raw.line,
    shape: mapping?.shape ?? null,
    fields: ROLES.map((role) => ({
      role,
      title: ROLE_TITLES[role],
      path: (mapping?.fields[role] ?? reading.fields?.[role]) || null,
      chosenByUser: reading.fields?.[role] !== undefined,
    })),
    choices: fieldChoices(raw),
  };
}
