import { parquetHeader } from 'hyparquet/src/column.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import type { ColumnDecoder, ColumnMetaData, PageHeader } from 'hyparquet/src/types.js';
import { ByteQueue } from '../../byte-queue';
import { MAX_RECORD_BYTES, type ExpansionLimit } from '../../limits';
import { decompress, type Codec } from '../codecs';
import { piecesOf, type Seekable } from '../seekable';
import { Runs } from './runs';
import { checkValueCount, Dictionary, openValues, plainValues, type Values } from './values';

/** A header is a few dozen bytes, unless it quotes the page's least and greatest values. */
const HEADER_BYTES = 1024;

export interface Page {
  /** How many of its levels are unread. */
  left: number;
  repetitions: Runs;
  definitions: Runs;
  values: Values;
}

/** One leaf column of one row group. */
export interface Chunk {
  file: Seekable;
  metadata: ColumnMetaData;
  column: ColumnDecoder;
  codec: Codec;
  limit: ExpansionLimit;
}

/** A chunk's data pages. Each is decompressed only as far as it is read. */
export async function* pagesOf(chunk: Chunk): AsyncGenerator<Page, undefined> {
  const { file, metadata, column, limit } = chunk;
  let position = Number(metadata.dictionary_page_offset || metadata.data_page_offset);
  let dictionary: Dictionary | undefined;
  for (let left = Number(metadata.num_values); left > 0;) {
    const { header, start } = await readHeader(file, position);
    const { compressed_page_size: stored, uncompressed_page_size: size } = header;
    if (!(stored >= 0 && size >= 0)) throw new Error('a page has no size');
    limit.charge(stored, size);
    position = start + stored;

    if (header.dictionary_page_header) {
      const values = plainValues(bodyOf(chunk, start, stored, size), column);
      dictionary = new Dictionary(values, header.dictionary_page_header.num_values);
    } else if (header.type !== 'INDEX_PAGE') {
      const page = await openPage(chunk, header, start, dictionary);
      left -= page.left;
      if (page.left > 0) yield page;
    }
  }
}

async function readHeader(file: Seekable, position: number) {
  for (let size = HEADER_BYTES; ; size *= 16) {
    const { buffer, byteOffset, length } = await file.read(position, size);
    const reader = { view: new DataView(buffer, byteOffset, length), offset: 0 };
    try {
      return { header: parquetHeader(reader), start: position + reader.offset };
    } catch (error) {
      if (length < size || size >= MAX_RECORD_BYTES) throw error;
    }
  }
}

function bodyOf({ file, codec }: Chunk, start: number, stored: number, size: number): ByteQueue {
  return new ByteQueue(decompress(piecesOf(file, start, stored), codec, size));
}

async function openPage(
  chunk: Chunk,
  header: PageHeader,
  start: number,
  dictionary: Dictionary | undefined,
): Promise<Page> {
  const { compressed_page_size: stored, uncompressed_page_size: size } = header;
  const { data_page_header: v1, data_page_header_v2: v2 } = header;
  const data = v1 ?? v2;
  if (!data) throw new Error('a page is of no known kind');
  const { column } = chunk;
  const deepest = getMaxDefinitionLevel(column.schemaPath);

  // Version 2 keeps the levels outside the compressed part, and their lengths in the header.
  const apart = v2 ? v2.repetition_levels_byte_length + v2.definition_levels_byte_length : 0;
  const codec = v2?.is_compressed === false ? 'UNCOMPRESSED' : chunk.codec;
  const body = bodyOf({ ...chunk, codec }, start + apart, stored - apart, size - apart);
  const levels = v2 ? new ByteQueue(piecesOf(chunk.file, start, apart)) : body;
  const readLevels = async (highest: number, known: number | undefined) => {
    const length = known ?? (highest > 0 ? (await levels.take(4)).readUInt32LE() : 0);
    const bytes = await levels.take(length);
    return () => new Runs(bytes, 32 - Math.clz32(highest));
  };
  const repetitions = await readLevels(
    getMaxRepetitionLevel(column.schemaPath),
    v2?.repetition_levels_byte_length,
  );
  const definitions = await readLevels(deepest, v2?.definition_levels_byte_length);

  const count = () => {
    checkValueCount(data.num_values);
    const runs = definitions();
    let defined = 0;
    for (let at = 0; at < data.num_values; at++) if (runs.next() === deepest) defined++;
    return defined;
  };
  return {
    left: data.num_values,
    repetitions: repetitions(),
    definitions: definitions(),
    values: await openValues(body, data.encoding, column, { count, dictionary }),
  };
}
