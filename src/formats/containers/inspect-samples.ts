import { Readable } from 'node:stream';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { ByteQueue } from '../byte-queue';
import type { Bytes } from '../bytes';
import { asDamage, describeFileError } from '../file-error';
import { naturalOrder } from '../folder';
import {
  ExpansionLimit,
  LimitError,
  MAX_FOLDER_ENTRIES,
  MAX_RECORD_BYTES,
  tooMany,
} from '../limits';
import { isObject } from '../record/paths';
import { decompress, type Codec } from './codecs';
import { oversized, valueOf, type Split } from './container';
import { openSeekable, piecesOf, type Seekable } from './seekable';
import { smallFields } from './small-fields';

/** A run that has not finished has only the second. */
const HEADERS = ['header.json', '_journal/start.json'];
const SAMPLE = /^samples\/.+\.json$/;
const METHODS: Record<number, Codec> = { 0: 'UNCOMPRESSED', 8: 'DEFLATE', 93: 'ZSTD' };
const OTHER_ARCHIVES: readonly (readonly [entry: string, message: string])[] = [
  ['xl/workbook.xml', 'it is an Excel workbook (.xlsx); save the sheet as CSV'],
  ['word/document.xml', 'it is a Word document (.docx); save it as text'],
  ['content.xml', 'it is an OpenDocument file; save it as CSV or text'],
];

export async function* splitSamples(bytes: Bytes, path: string | undefined): AsyncGenerator<Split> {
  const file = await openSeekable(bytes, path);
  try {
    const { zip, entries } = await openZip(file);
    const [header] = HEADERS.flatMap((name) => entries.get(name) ?? []);
    if (!header) {
      const other = OTHER_ARCHIVES.find(([name]) => entries.has(name))?.[1];
      throw new Error(
        other ?? 'it is a zip archive, not an Inspect log; unpack it and open the folder',
      );
    }
    const samples = [...entries.values()]
      .filter(({ fileName }) => SAMPLE.test(fileName))
      .sort((a, b) => naturalOrder(a.fileName, b.fileName));
    const read = [header, ...samples].filter((entry) => entry.uncompressedSize <= MAX_RECORD_BYTES);
    new ExpansionLimit().charge(
      file.size,
      read.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
    );

    const first = await readEntry(zip, file, header, 1);
    if ('problem' in first) yield first;
    const fields = valueOf(first);
    const shared = isObject(fields) ? smallFields(fields) : undefined;
    for (const [index, entry] of samples.entries()) {
      const record = await readEntry(zip, file, entry, index + 1);
      yield 'json' in record
        ? { ...record, shared, progress: (index + 1) / samples.length }
        : record;
    }
  } finally {
    await file.close();
  }
}

class SeekableReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: Seekable) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(piecesOf(this.file, start, end - start), { objectMode: false });
  }
}

/** A sample that was run again is appended under the same name, and the last one counts. */
async function openZip(file: Seekable): Promise<{ zip: ZipFile; entries: Map<string, Entry> }> {
  try {
    const reader = new SeekableReader(file);
    const zip = await yauzl.fromRandomAccessReaderPromise(reader, file.size, { autoClose: false });
    if (zip.entryCount > MAX_FOLDER_ENTRIES)
      throw new LimitError(tooMany('entries', MAX_FOLDER_ENTRIES));
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
    return { zip, entries };
  } catch (error) {
    throw asDamage('the zip archive', error);
  }
}

async function readEntry(zip: ZipFile, file: Seekable, entry: Entry, line: number): Promise<Split> {
  const { fileName, compressionMethod, compressedSize, uncompressedSize } = entry;
  const codec = METHODS[compressionMethod];
  if (!codec || entry.isEncrypted())
    throw new Error(`${fileName} is encrypted, or compressed by neither deflate nor zstd`);
  if (uncompressedSize > MAX_RECORD_BYTES) return oversized(line);
  try {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = piecesOf(file, fileDataStart, compressedSize);
    return {
      line,
      json: await new ByteQueue(decompress(stored, codec, uncompressedSize)).fill(Infinity),
    };
  } catch (error) {
    return { problem: { line, message: describeFileError(asDamage(fileName, error)) } };
  }
}
