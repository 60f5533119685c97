import type { Reading } from '../../formats/options';
import type { TextQuery } from '../../table/row-source';
import type { ByteRange } from '../line-range';
import type { Batch } from '../record-batches';
import type { NumberedRecord } from '../record-index';
import type { Need } from './needs';

/** What a search's threads are started with. */
export interface SearchSetUp {
  query: TextQuery;
  need: Need;
  reading: Reading;
}

export interface RecordsTask {
  records: NumberedRecord[];
  /** Whether they have passed the pre-filter already. */
  sifted: boolean;
  /** Shared. The thread adds one as it starts on a trace and one as it ends, so odd means busy. */
  pulse: Int32Array;
}

export type SearchTask = RecordsTask | { range: ByteRange };

/** The records in a range that may match. Lines and records count from the range's first. */
export interface SiftedRange {
  batches: Batch[];
  lineCount: number;
  recordCount: number;
}

/** Copies records into one buffer, which a message can hand over. A view would take all it lies in. */
export function packed(records: NumberedRecord[]): NumberedRecord[] {
  const bytes = Buffer.allocUnsafeSlow(records.reduce((sum, { json }) => sum + json.length, 0));
  let end = 0;
  return records.map(({ json, line, number, shared }) => {
    bytes.set(json, end);
    return { json: bytes.subarray(end, (end += json.length)), line, number, shared };
  });
}

/** The buffers under records that have been packed. */
export function buffersOf(records: NumberedRecord[]): ArrayBuffer[] {
  return [...new Set(records.map(({ json }) => json.buffer as ArrayBuffer))];
}
