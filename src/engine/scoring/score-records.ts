import { contentHash } from '../../corpus/hash';
import type { NumberedRecord } from '../../corpus/record-index';
import { listedOutline } from '../../exit/outline';
import { messageOf, type Problem } from '../../formats/problem';
import { readRecord } from '../../formats/read-record';
import type { RolePaths } from '../../formats/roles';
import type { Analyzer } from '../analyzer';
import { decodeDigest, encodeDigest, type Digest } from './digest';

export interface ScoringTask {
  /** Each with its digest, where the cache has one. */
  records: { record: NumberedRecord; digest?: string }[];
  /** Whether to return the annotated traces as well as the digests. */
  whole: boolean;
}

/** An annotated trace as a line of JSON, which crosses threads without being copied. */
export interface TraceLine {
  hash: string;
  json: Uint8Array<ArrayBuffer>;
  /** The fields that were read, which show whether the user's choices took effect. */
  paths: RolePaths;
}

export interface ScoredRecord {
  digest: string;
  /** A fault may be a server's and pass, so such a record is not cached. */
  faulty: boolean;
  entries: (TraceLine | { problem: Problem })[];
}

const encoder = new TextEncoder();

/** Runs on a worker thread, or on the caller's for a small input. */
export async function scoreRecords(
  analyzer: Analyzer,
  { records, whole }: ScoringTask,
): Promise<ScoredRecord[]> {
  const scored: ScoredRecord[] = [];
  for (const { record, digest } of records)
    scored.push(await scoreRecord(analyzer, record, digest, whole));
  return scored;
}

async function scoreRecord(
  analyzer: Analyzer,
  record: NumberedRecord,
  cached: string | undefined,
  whole: boolean,
): Promise<ScoredRecord> {
  const known = cached ? decodeDigest(cached) : [];
  const digest: Digest = [];
  const entries: ScoredRecord['entries'] = [];

  for (const [part, entry] of readRecord(record, record.number, analyzer.reading).entries()) {
    let problem = 'problem' in entry ? entry.problem : null;
    if ('trace' in entry) {
      try {
        const earlier = known[part];
        const trace = await analyzer.score(
          entry,
          earlier && 'outline' in earlier ? earlier.outline : undefined,
        );
        const hash = contentHash(trace);
        const json = whole && encoder.encode(`${JSON.stringify(analyzer.decide(trace))}\n`);
        if (!cached) digest.push({ hash, outline: listedOutline(trace) });
        if (json) entries.push({ hash, json, paths: entry.mapping.fields });
      } catch (error) {
        problem = { line: entry.line, message: messageOf(error) };
      }
    }
    if (problem) {
      digest.push({ problem });
      entries.push({ problem });
    }
  }
  const faulty = digest.some((entry) => 'problem' in entry);
  return { digest: cached ?? encodeDigest(digest), faulty, entries };
}
