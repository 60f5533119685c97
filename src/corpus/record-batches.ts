import type { Problem } from '../formats/problem';
import { readRecords, type Source } from '../formats/source';
import type { NumberedRecord } from './record-index';

export interface Batch {
  records: NumberedRecord[];
  /** Whether its size ended it. */
  full?: boolean;
  /** What ended it otherwise, unless the source did. */
  problem?: Problem;
}

/** A source's records and problems in order, about `batchBytes` at a time. */
export async function* recordBatches(source: Source, batchBytes: number): AsyncGenerator<Batch> {
  // A pipe may pause for long, and what it has sent should not wait.
  const limit = 'bytes' in source ? 0 : batchBytes;
  let records: NumberedRecord[] = [];
  let bytes = 0;
  let number = 0;
  for await (const record of readRecords(source)) {
    if ('json' in record) {
      records.push({ ...record, number: ++number });
      if ((bytes += record.json.length) < limit) continue;
    }
    yield 'json' in record ? { records, full: true } : { records, problem: record.problem };
    [records, bytes] = [[], 0];
  }
  yield { records };
}
