import { workerData } from 'node:worker_threads';
import { textMatcher } from '../../table/text-search';
import { sizeProblem, readLineRange, type ByteRange } from '../line-range';
import type { Batch } from '../record-batches';
import type { NumberedRecord } from '../record-index';
import { serveTasks } from '../worker-pool';
import { prefilter } from './prefilter';
import type { Finding } from './search-records';
import { buffersOf, packed } from './search-tasks';
import type { RecordsTask, SearchSetUp, SearchTask, SiftedRange } from './search-tasks';

const { query, need, reading } = workerData as SearchSetUp;
const mayMatch = prefilter(need);
const matchOf = textMatcher(query);

/** A file's first record is always read, so that a file that holds no traces is reported. */
function isCandidate({ json, number }: NumberedRecord, opensFile = true): boolean {
  if (opensFile && number === 1) return true;
  return mayMatch(Buffer.from(json.buffer, json.byteOffset, json.length));
}

function sift(range: ByteRange): SiftedRange {
  const { bytes, lines, lineCount } = readLineRange(range);
  const batches: Batch[] = [];
  let records: NumberedRecord[] = [];
  let recordCount = 0;
  for (const line of lines) {
    const problem = sizeProblem(line);
    if (problem) {
      batches.push({ records: packed(records), problem });
      records = [];
      continue;
    }
    const json = bytes.subarray(line.offset, line.offset + line.length);
    const record = { json, line: line.line, number: ++recordCount };
    if (isCandidate(record, range.from === 0)) records.push(record);
  }
  return { batches: [...batches, { records: packed(records) }], lineCount, recordCount };
}

async function search({ records, sifted, pulse }: RecordsTask): Promise<Finding[]> {
  const candidates = sifted ? records : records.filter((record) => isCandidate(record));
  if (candidates.length === 0) return [];
  // The readers take as long to load as 100 MB takes to sift.
  const { searchRecord } = await import('./search-records');
  const watched: typeof matchOf = (trace) => {
    Atomics.add(pulse, 0, 1);
    try {
      return matchOf(trace);
    } finally {
      Atomics.add(pulse, 0, 1);
    }
  };
  return candidates.flatMap((record) => searchRecord(record, watched, reading));
}

serveTasks<SearchTask, SiftedRange | Finding[]>(
  (task) => ('range' in task ? sift(task.range) : search(task)),
  (result) =>
    'batches' in result ? buffersOf(result.batches.flatMap(({ records }) => records)) : [],
);
