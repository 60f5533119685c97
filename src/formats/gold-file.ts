import { decodeText } from './bytes';
import { mapFields } from './field-names';
import { parseJson } from './parse-json';
import { isObject } from './paths';
import { readRecords } from './source';

export interface GoldAnswers {
  byId: Map<string, string>;
}

export async function loadGoldAnswers(path: string, goldPath?: string): Promise<GoldAnswers> {
  const byId = new Map<string, string>();
  for await (const raw of readRecords({ path })) {
    if ('problem' in raw) throw new Error(`${path}: ${raw.problem.message}`);
    const record = parseJson(decodeText(raw.json));
    if (!isObject(record)) continue;
    const { id, gold = goldPath } = mapFields(record, () => true);
    if (id && gold) byId.set(String(record[id]), String(record[gold]));
  }
  return { byId };
}
