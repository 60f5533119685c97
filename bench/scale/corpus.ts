import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import { seededRandom, shuffled } from '../../scripts/fitting/random';
import type { DuckDb } from './duckdb';

export const SIZES = { '1mb': 1e6, '100mb': 1e8, '1gb': 1e9 };
export const FORMATS = ['jsonl', 'json', 'parquet'] as const;

export type CorpusFile = (size: keyof typeof SIZES, format?: (typeof FORMATS)[number]) => string;

interface Probed {
  id: string;
  response: string;
}

/** Writes the files that `folder` lacks. Each size begins with the same traces. */
export async function prepareCorpus(
  data: string,
  folder: string,
  duckdb: DuckDb,
): Promise<CorpusFile> {
  const file: CorpusFile = (size, format = 'jsonl') => join(folder, `traces-${size}.${format}`);
  await mkdir(folder, { recursive: true });
  let traces: Probed[] | undefined;

  for (const size of Object.keys(SIZES) as (keyof typeof SIZES)[]) {
    for (const format of FORMATS) {
      const path = file(size, format);
      if (existsSync(path)) continue;
      console.error(`Writing ${path}…`);
      const unfinished = `${path}.part`;
      if (format === 'parquet') await duckdb.writeParquet(file(size), unfinished);
      else {
        const records = copies((traces ??= await readProbed(data)), SIZES[size]);
        const text = format === 'json' ? asArray(records) : asLines(records);
        await pipeline(text, createWriteStream(unfinished));
      }
      await rename(unfinished, path);
    }
  }
  return file;
}

async function readProbed(data: string): Promise<Probed[]> {
  const folder = join(data, 'probed');
  const names = (await readdir(folder).catch(() => [])).filter((name) =>
    name.endsWith('.jsonl.gz'),
  );
  if (names.length === 0) throw new Error(`There are no .jsonl.gz files of traces in ${folder}.`);
  const files = await Promise.all(names.sort().map((name) => readFile(join(folder, name))));
  const lines = files.flatMap((bytes) => gunzipSync(bytes).toString().trimEnd().split('\n'));
  return shuffled(lines, seededRandom(1)).map((line) => JSON.parse(line) as Probed);
}

/** Each copy has its own id and last line, so that no cache or dictionary holds it already. */
function* copies(traces: Probed[], bytes: number): Generator<string> {
  for (let count = 0, written = 0; written < bytes; count++) {
    const trace = traces[count % traces.length]!;
    const copy = Math.floor(count / traces.length) + 1;
    const response = `${trace.response}\n\n(Copy ${copy}.)`;
    const record = JSON.stringify({ ...trace, id: `${trace.id}/${copy}`, response });
    written += Buffer.byteLength(record) + 1;
    yield record;
  }
}

function* asLines(records: Iterable<string>): Generator<string> {
  for (const record of records) yield `${record}\n`;
}

function* asArray(records: Iterable<string>): Generator<string> {
  let separator = '[';
  for (const record of records) {
    yield separator + record;
    separator = ',';
  }
  yield ']';
}
