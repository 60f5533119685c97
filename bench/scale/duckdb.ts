import { join } from 'node:path';
import { execa } from 'execa';
import { root } from '../../scripts/project';
import { pythonWith } from '../python';

export interface Counted {
  count: number;
  seconds: number;
}

export type DuckDb = Awaited<ReturnType<typeof loadDuckDb>>;

/** Only the query is timed: not Python's start, the import or the connection. */
export async function loadDuckDb() {
  const python = await pythonWith(['duckdb', 'pyarrow']);
  const script = join(root, 'bench', 'scale', 'baseline.py');
  const call = async <T>(...parameters: string[]) =>
    JSON.parse((await execa(python, [script, ...parameters])).stdout) as T;
  const count = (rest: string, ...parameters: string[]) =>
    call<Counted>('count', `SELECT count(*) FROM read_ndjson($1) ${rest}`, ...parameters);

  return {
    version: () => call<string>('version'),
    writeParquet: (lines: string, target: string) => call<null>('write_parquet', lines, target),
    scan: (path: string) => count('', path),
    search(path: string, text: string, regex: boolean) {
      // `response` holds the reasoning and the reply.
      const tests = ['question', 'response'].map((field) =>
        regex ? `regexp_matches(${field}, $2, 'i')` : `contains(lower(${field}), $2)`,
      );
      return count(`WHERE ${tests.join(' OR ')}`, path, regex ? text : text.toLowerCase());
    },
  };
}
