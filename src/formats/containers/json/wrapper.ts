import { CHUNK_BYTES } from '../../bytes';
import { MAX_RECORD_BYTES } from '../../limits';
import { valueOf, type RawRecord, type Split } from '../container';
import { smallFields } from '../small-fields';
import { elementsOf, entriesOf } from './collections';
import type { JsonReader } from './json-reader';
import { contentsOf, holdsTraces, NOT_RECORDS } from './record-lists';
import { OPEN_ARRAY, OPEN_OBJECT } from './value-scanner';

/** Up to this size an object goes to the shapes whole, so that its later fields count too. */
const WHOLE_BYTES = CHUNK_BYTES;
const DEEPEST = 3;
/** More keys than this beside the records are data, not a description of the run. */
const MOST_FIELDS = 1000;

type Fields = Record<string, unknown>;

/** The object that `peek` found: the records that it wraps, or else itself. */
export async function* splitObject(reader: JsonReader): AsyncGenerator<Split> {
  const whole = await smallValue(reader);
  if (whole && holdsTraces(whole)) {
    yield await reader.value();
    return;
  }
  const inside = reader.fork(MAX_RECORD_BYTES);
  const wrapper = new Wrapper(inside);
  for await (const record of wrapper.records()) {
    // Lets go of what has been passed.
    reader.catchUp(inside);
    yield record;
  }
  if (wrapper.hasRecords) reader.catchUp(inside);
  else yield await reader.value();
}

async function smallValue(reader: JsonReader): Promise<Split | undefined> {
  const ahead = reader.fork(WHOLE_BYTES);
  const value = await ahead.value();
  return ahead.position - reader.position <= WHOLE_BYTES ? value : undefined;
}

class Wrapper {
  private readonly fields: Fields = Object.create(null) as Fields;
  private fieldCount = 0;
  /** Settled by the first list of records, for the whole file. */
  private first?: { shared: Fields; isKeyed: boolean };

  constructor(private readonly reader: JsonReader) {}

  get hasRecords(): boolean {
    return this.first !== undefined;
  }

  async *records(fields = this.fields, depth = 1): AsyncGenerator<Split> {
    const { reader } = this;
    const isTable = depth === 1 && (await contentsOf(reader, '', {})) === 'traces';
    if (isTable) {
      yield* this.list(true);
      return;
    }

    for await (const key of entriesOf(reader)) {
      const opener = await reader.peek();
      const isKeyed = opener === OPEN_OBJECT;
      const isKept = key !== undefined && this.fieldCount++ < MOST_FIELDS;
      if (key !== undefined && (isKeyed || opener === OPEN_ARRAY)) {
        if (await this.listsRecords(key, fields)) {
          yield* this.list(isKeyed);
          continue;
        }
        if (isKept && isKeyed && depth < DEEPEST && !NOT_RECORDS.test(key)) {
          yield* this.records((fields[key] = Object.create(null) as Fields), depth + 1);
          continue;
        }
      }
      const value = await reader.value();
      if (key === undefined && this.hasRecords) yield this.placed(value);
      // Of a long value, it only matters that it is there.
      else if (isKept)
        fields[key] = 'json' in value && value.json.length <= WHOLE_BYTES ? valueOf(value) : [];
    }
  }

  private async listsRecords(key: string, before: Fields): Promise<boolean> {
    const contents = await contentsOf(this.reader, key, before);
    // The user may yet say which fields of a long list's objects hold the reasoning.
    const isLong = async () => !this.hasRecords && !(await smallValue(this.reader));
    return contents === 'traces' || (contents === 'objects' && (await isLong()));
  }

  private async *list(isKeyed: boolean): AsyncGenerator<Split> {
    this.first ??= { shared: smallFields(this.fields), isKeyed };
    this.reader.horizon = Infinity;
    for await (const [element, key] of elementsOf(this.reader)) yield this.placed(element, key);
  }

  /** A file's records either all have offsets, or none has. */
  private placed(split: Split, key?: string): Split {
    if (!('json' in split) || !this.first) return split;
    const { shared, isKeyed } = this.first;
    return isKeyed ? { line: split.line, json: withKey(split, key), shared } : { ...split, shared };
  }
}

/** `key` ranks low among the names for an id, so a record's own id still wins. */
function withKey({ json }: RawRecord, key: string | undefined): Uint8Array {
  const hasFields = /^\{\s*"/.test(Buffer.from(json.subarray(0, 200)).toString());
  if (key === undefined || !hasFields) return json;
  return Buffer.concat([Buffer.from(`{"key":${JSON.stringify(key)},`), json.subarray(1)]);
}
