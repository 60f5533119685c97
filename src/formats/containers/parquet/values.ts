import { isUtf8 } from 'node:buffer';
import { convert } from 'hyparquet/src/convert.js';
import { readDataPage } from 'hyparquet/src/datapage.js';
import { readPlain } from 'hyparquet/src/plain.js';
import type { ColumnDecoder, DecodedArray, Encoding } from 'hyparquet/src/types.js';
import type { ByteQueue } from '../../byte-queue';
import { LimitError, tooMany } from '../../limits';
import { Runs } from './runs';

/** In one row of a column, or in a page that must be decoded whole. */
const MAX_VALUES = 16_000_000;
const WIDTHS: Record<string, number> = { INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8, INT96: 12 };

/** Gives the next values of a page. */
export type Values = (count: number) => Promise<unknown[]>;

/** Decodes values as they are asked for, or, in the rarer encodings, the whole page at once. */
export async function openValues(
  body: ByteQueue,
  encoding: Encoding,
  column: ColumnDecoder,
  { count, dictionary }: { count: () => number; dictionary?: Dictionary },
): Promise<Values> {
  if (encoding === 'PLAIN' && column.type !== 'BOOLEAN') return plainValues(body, column);
  if (encoding.endsWith('_DICTIONARY')) {
    if (!dictionary) throw new Error('a page has no dictionary');
    const [width = 0] = await body.fill(1);
    const indices = new Runs(body.ready.subarray(1), width);
    return async (wanted) => {
      const length = indices.lengthFor(wanted);
      if (indices.bytes.length < length) indices.bytes = (await body.fill(2 * length)).subarray(1);
      return dictionary.lookUp(indices, wanted);
    };
  }
  const bytes = await body.fill(Infinity);
  const total = count();
  // Described as a required column at the top, the page is read without its levels.
  const header = { num_values: total, encoding } as Parameters<typeof readDataPage>[1];
  const flat = { ...column, schemaPath: [] };
  const all = total > 0 ? readDataPage(bytes, header, flat).dataPage : [];
  let taken = 0;
  return (wanted) => Promise.resolve(asJson(all.slice(taken, (taken += wanted)), column));
}

export function checkValueCount(count: number): void {
  if (count > MAX_VALUES) throw new LimitError(tooMany('values in one row or page', MAX_VALUES));
}

export function plainValues(body: ByteQueue, column: ColumnDecoder): Values {
  const { type, element } = column;
  if (type === 'BYTE_ARRAY') return async (count) => asJson(await byteArrays(body, count), column);
  const width = WIDTHS[type] ?? element.type_length ?? 0;
  return async (count) => {
    const { buffer, byteOffset, length } = await body.take(count * width);
    const reader = { view: new DataView(buffer, byteOffset, length), offset: 0 };
    return asJson(readPlain(reader, type, count, element.type_length), column);
  };
}

async function byteArrays(body: ByteQueue, count: number): Promise<Uint8Array[]> {
  const arrays: Uint8Array[] = [];
  while (arrays.length < count) {
    const length = (body.ready.length < 4 ? await body.fill(4) : body.ready).readUInt32LE();
    if (body.ready.length < 4 + length) await body.fill(4 + length);
    arrays.push(body.shift(4 + length).subarray(4));
  }
  return arrays;
}

/** Writers list values as they first meet them, so the first rows need only its start. */
export class Dictionary {
  private readonly known: unknown[] = [];

  constructor(
    private readonly values: Values,
    private readonly size: number,
  ) {}

  async lookUp(indices: Runs, count: number): Promise<unknown[]> {
    const { known } = this;
    const found: unknown[] = [];
    while (found.length < count) {
      const index = indices.next();
      if (index >= this.size) throw new Error('a value is not in its dictionary');
      if (index >= known.length)
        for (const value of await this.values(index + 1 - known.length)) known.push(value);
      found.push(known[index]);
    }
    return found;
  }
}

function asJson(raw: DecodedArray, column: ColumnDecoder): unknown[] {
  const values: ArrayLike<unknown> = convert(raw, column);
  // A variant's bytes are decoded when its row is put together.
  if (isVariant(column.schemaPath)) return Array.from(values);
  const json = new Array<unknown>(values.length);
  for (let at = 0; at < json.length; at++) json[at] = jsonValue(column.element.name, values[at]);
  return json;
}

export function isVariant(schemaPath: ColumnDecoder['schemaPath']): boolean {
  return schemaPath.some(({ element }) => element.logical_type?.type === 'VARIANT');
}

/** An integer that a number cannot hold becomes text; bytes become text or else base64. */
export function jsonValue(name: string, value: unknown): unknown {
  if (typeof value === 'bigint')
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (!(value instanceof Uint8Array)) return value;
  const bytes = Buffer.from(value.buffer, value.byteOffset, value.length);
  return bytes.toString(name !== 'bytes' && isUtf8(bytes) ? 'utf8' : 'base64');
}
