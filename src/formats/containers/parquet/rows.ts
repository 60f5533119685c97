import { assembleColumn } from 'hyparquet/src/assemble.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { parquetMetadataAsync, parquetSchema } from 'hyparquet/src/metadata.js';
import { getPhysicalColumns, getTreePath } from 'hyparquet/src/schema.js';
import type { AsyncPages, FileMetaData, RowGroup, SchemaTree } from 'hyparquet/src/types.js';
import type { Bytes } from '../../bytes';
import { asDamage } from '../../file-error';
import { ExpansionLimit, LimitError, MAX_COLUMNS, MAX_RECORD_BYTES, tooMany } from '../../limits';
import { isCodec } from '../codecs';
import { oversized, recordOf, type Split } from '../container';
import { openSeekable, type Seekable } from '../seekable';
import { ColumnReader } from './column-reader';
import type { Chunk } from './pages';
import { SizeForecast } from './size-forecast';
import { isVariant, jsonValue } from './values';

const text = ({ buffer, byteOffset, length }: Uint8Array) =>
  Buffer.from(buffer, byteOffset, length).toString();
/** JSON in a cell stays text, as in CSV, so that a broken cell costs nothing else. */
const PARSERS = { ...DEFAULT_PARSERS, stringFromBytes: text, jsonFromBytes: text };
/** Types that hyparquet refuses; they are kept as bytes. */
const OPAQUE = ['INTERVAL', 'BSON'];

export async function* splitRows(bytes: Bytes, path: string | undefined): AsyncGenerator<Split> {
  const file = await openSeekable(bytes, path);
  try {
    const metadata = await readMetadata(file);
    const tree = parquetSchema(metadata);
    const total = Number(metadata.num_rows);
    const limit = new ExpansionLimit();
    const forecast = new SizeForecast(file.size, total);
    let first = 1;
    for (const group of metadata.row_groups) {
      const end = first + Number(group.num_rows);
      let row = first;
      try {
        const chunks = chunksOf(group, tree, file, limit);
        const readRow = rowReader(chunks, tree);
        for (; row < end; row++) {
          const record = await readRow(row, row / total);
          forecast.add('json' in record ? record.json.length : MAX_RECORD_BYTES);
          yield record;
        }
      } catch (error) {
        if (error instanceof LimitError) throw error;
        const { message } = asDamage('the Parquet data', error) as Error;
        yield {
          problem: { line: row, message: `${message}; rows ${row} to ${end - 1} are skipped` },
        };
      }
      first = end;
    }
  } finally {
    await file.close();
  }
}

async function readMetadata(file: Seekable): Promise<FileMetaData> {
  const slice = async (start: number, end = file.size) =>
    new Uint8Array(await file.read(start, end - start)).buffer;
  try {
    const metadata = await parquetMetadataAsync({ byteLength: file.size, slice });
    if (getPhysicalColumns(parquetSchema(metadata)).length > MAX_COLUMNS)
      throw new LimitError(tooMany('columns', MAX_COLUMNS));
    const declared = metadata.row_groups
      .flatMap(({ columns }) => columns)
      .reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0), 0);
    new ExpansionLimit().charge(file.size, declared);
    return metadata;
  } catch (error) {
    throw asDamage('the Parquet file', error);
  }
}

function chunksOf(
  group: RowGroup,
  tree: SchemaTree,
  file: Seekable,
  limit: ExpansionLimit,
): Chunk[] {
  return group.columns.map(({ meta_data: metadata }) => {
    if (!metadata) throw new Error('a column has no metadata');
    const { codec, type, path_in_schema: pathInSchema } = metadata;
    if (!isCodec(codec))
      throw new LimitError(
        `its columns are compressed with ${codec}; save it with snappy, zstd or gzip`,
      );
    const schemaPath = getTreePath(tree, pathInSchema);
    const element = { ...(schemaPath.at(-1) ?? tree).element };
    if (OPAQUE.includes(element.converted_type ?? '')) delete element.converted_type;
    const column = {
      pathInSchema,
      type,
      element,
      schemaPath,
      codec,
      parsers: PARSERS,
      utf8: false,
    };
    return { file, metadata, column, codec, limit };
  });
}

function rowReader(chunks: Chunk[], tree: SchemaTree) {
  const readers = chunks.map((chunk) => new ColumnReader(chunk));
  const root: SchemaTree = { ...tree, element: { name: '', repetition_type: 'REQUIRED' } };
  const hasVariant = chunks.some(({ column }) => isVariant(column.schemaPath));
  return async (line: number, progress: number): Promise<Split> => {
    const leaves = new Map<string, AsyncPages>();
    let length = 0;
    for (const reader of readers) {
      const leaf = await reader.nextRow();
      leaves.set(reader.path, leaf);
      for (const values of leaf.data)
        for (const value of values) if (typeof value === 'string') length += value.length;
    }
    // A list can name one long text in its dictionary a million times.
    if (length > MAX_RECORD_BYTES) return oversized(line);
    const row: unknown = assembleColumn(root, leaves, PARSERS, 0, 1)[0];
    return recordOf(hasVariant ? JSON.parse(JSON.stringify(row, jsonValue)) : row, line, progress);
  };
}
