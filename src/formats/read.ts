import type { Reading } from './options';
import { readRecord, type Entry } from './read-record';
import { readRecords, type Source } from './source';

/** Yields each trace of a source in order, or what kept it from being read. It never throws. */
export async function* readSource(source: Source, reading: Reading = {}): AsyncGenerator<Entry> {
  let number = 0;
  for await (const record of readRecords(source)) {
    if ('problem' in record) yield record;
    else yield* readRecord(record, ++number, reading);
  }
}
