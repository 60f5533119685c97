import { pMapIterable } from 'p-map';
import { describeFileError } from '../../formats/file-error';
import type { Source } from '../../formats/source';
import { lineFileSize } from '../line-file';
import type { ByteRange } from '../line-range';
import { recordBatches, type Batch } from '../record-batches';
import type { Finding } from './search-records';
import { SEARCH_BATCH_BYTES, SEARCH_CONCURRENCY, type Searcher } from './searcher';

const RANGE_BYTES = 4 * 1024 * 1024;
const IN_ORDER = { concurrency: SEARCH_CONCURRENCY, backpressure: 2 * SEARCH_CONCURRENCY };

export interface Searched {
  source: Source;
  findings: Finding[];
}

/** Searches sources in steady memory, and yields in their order. Throws if the search is stopped. */
export function searchSources(sources: Source[], searcher: Searcher): AsyncIterable<Searched> {
  async function* batches() {
    for (const source of sources) {
      const size = await lineFileSize(source);
      const sifted = size !== null && 'path' in source;
      const own = sifted
        ? siftedBatches(source.path, size, searcher)
        : recordBatches(source, SEARCH_BATCH_BYTES);
      for await (const batch of own) yield { ...batch, source, sifted };
    }
  }
  return pMapIterable(
    batches(),
    async ({ records, problem, source, sifted }) => {
      const findings = await searcher.search(records, sifted);
      return { source, findings: problem ? [...findings, { problem }] : findings };
    },
    IN_ORDER,
  );
}

/** Each thread reads its own ranges. Only their order tells the numbers of lines and records. */
async function* siftedBatches(
  path: string,
  size: number,
  searcher: Searcher,
): AsyncGenerator<Batch> {
  const ranges: ByteRange[] = [];
  for (let from = 0; from < size; from += RANGE_BYTES)
    ranges.push({ path, from, to: Math.min(size, from + RANGE_BYTES) });

  const before = { lines: 0, records: 0 };
  try {
    for await (const range of pMapIterable(ranges, (range) => searcher.sift(range), IN_ORDER)) {
      for (const { records, problem } of range.batches) {
        for (const record of records) {
          record.line += before.lines;
          record.number += before.records;
        }
        if (problem?.line) problem.line += before.lines;
        if (problem ?? records[0]) yield { records, problem };
      }
      before.lines += range.lineCount;
      before.records += range.recordCount;
    }
  } catch (error) {
    yield { records: [], problem: { line: null, message: describeFileError(error) } };
  }
}
