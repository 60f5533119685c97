import { createReadStream, ReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { Readable } from 'node:stream';
import { CHUNK_BYTES, plainBytes, type Bytes } from './bytes';
import type { Container, Split } from './containers/container';
import { pumaRun } from './containers/puma-run';
import { containerOf } from './containers/registry';
import { describeFileError } from './file-error';

/** A file, a PUMA run's folder, or text that has no file: a selection, the clipboard, standard input. */
export type Source =
  { path: string } | { name: string; text: string } | { name: string; bytes: Bytes };

export interface OpenedSource {
  container: Pick<Container, 'name'>;
  /** Whether the records' offsets are offsets into the file. */
  verbatim: boolean;
  records: AsyncIterable<Split>;
  /** Releases the file when `records` is not read to its end. */
  close(): void;
  /** The share of a file's bytes that has been read. */
  progress(): number | undefined;
}

/** Recognises a source's format. Throws if it has none, or cannot be read. */
export async function openRecords(source: Source): Promise<OpenedSource> {
  const stats = 'path' in source ? await stat(source.path) : undefined;
  if ('path' in source && stats?.isDirectory()) {
    const records = pumaRun.split(source.path, (path) => readRecords({ path }));
    return { container: pumaRun, verbatim: false, records, close() {}, progress: () => undefined };
  }
  const stream = openStream(source);
  const close = () => void stream.destroy();
  try {
    const { head, bytes, verbatim: ownBytes } = await plainBytes(stream);
    const name = 'path' in source ? source.path : source.name;
    const extension = extname(name.toLowerCase().replace(/\.gz$/, ''));
    const container = containerOf(head, extension);
    // A named pipe has a path, but cannot be read twice.
    const path = ownBytes && 'path' in source && stats?.isFile() ? source.path : undefined;
    const size = stats?.size ?? 0;
    const progress = () =>
      stream instanceof ReadStream && size > 0 ? stream.bytesRead / size : undefined;
    return {
      container,
      verbatim: path !== undefined,
      records: container.split(bytes, path, head.toString()),
      close,
      progress,
    };
  } catch (error) {
    close();
    throw error;
  }
}

/**
 * Yields each record, or what kept it from being read. It never throws. A record has an `offset`
 * only if it can be read again from the file there.
 */
export async function* readRecords(source: Source): AsyncGenerator<Split> {
  let opened: OpenedSource | undefined;
  try {
    opened = await openRecords(source);
    let empty = true;
    let { verbatim } = opened;
    for await (const record of opened.records) {
      empty = false;
      if ('json' in record) {
        record.progress ??= opened.progress();
        verbatim &&= record.offset !== undefined;
        if (!verbatim) record.offset = undefined;
      }
      yield record;
    }
    if (empty) throw new Error('it holds no traces');
  } catch (error) {
    yield { problem: { line: null, message: describeFileError(error) } };
  } finally {
    opened?.close();
  }
}

function openStream(source: Source): Readable {
  if ('path' in source) return createReadStream(source.path, { highWaterMark: CHUNK_BYTES });
  return Readable.from('text' in source ? [Buffer.from(source.text)] : source.bytes);
}
