import { mkdir, open, readdir, rm, stat, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { CHUNK_BYTES } from '../formats/bytes';
import { jsonLines } from '../formats/containers/json-lines';
import { HASH_LENGTH } from './hash';

/** Scores take about a tenth of the size of their traces. */
const MAX_CACHE_BYTES = 2 * 1024 ** 3;
const MAX_CACHE_FILES = 200;

/** Results by the hash of what they were made from. It may forget, and it never throws. */
export interface ScoreCache {
  get(key: string): Promise<string | undefined>;
  /** A value is one line of text. */
  put(entries: [key: string, value: string][]): Promise<void>;
  close(): Promise<void>;
}

export function memoryCache(): ScoreCache {
  const values = new Map<string, string>();
  return {
    get: (key) => Promise.resolve(values.get(key)),
    put: (entries) => Promise.resolve(entries.forEach((entry) => values.set(...entry))),
    close: () => Promise.resolve(),
  };
}

/** One append-only file of `KEY VALUE KEY` lines, which several processes may share. */
export async function diskCache(folder: string, name: string): Promise<ScoreCache | undefined> {
  try {
    await mkdir(folder, { recursive: true });
    await evictOldest(folder);
    // The scores quote the traces, so they are as private.
    const file = await open(join(folder, name), 'a+', 0o600);
    await file.utimes(new Date(), new Date());
    return new DiskCache(file, await locateEntries(file));
  } catch {
    return undefined;
  }
}

type Places = Map<string, { offset: number; length: number }>;

class DiskCache implements ScoreCache {
  private writing = Promise.resolve();

  constructor(
    private readonly file: FileHandle,
    private readonly places: Places,
  ) {}

  async get(key: string): Promise<string | undefined> {
    const place = this.places.get(key);
    if (!place) return undefined;
    const buffer = Buffer.alloc(place.length);
    await this.file.read(buffer, 0, place.length, place.offset).catch(() => undefined);
    const line = buffer.toString();
    // The key at both ends shows that the line was written whole, and is where it was expected.
    const whole = line.startsWith(`${key} `) && line.endsWith(` ${key}`);
    return whole ? line.slice(key.length + 1, -key.length - 1) : undefined;
  }

  put(entries: [string, string][]): Promise<void> {
    this.writing = this.writing.then(() => this.append(entries)).catch(() => undefined);
    return this.writing;
  }

  async close(): Promise<void> {
    await this.writing;
    await this.file.close().catch(() => undefined);
  }

  private async append(entries: [string, string][]): Promise<void> {
    let offset = (await this.file.stat()).size;
    if (entries.length === 0 || offset > MAX_CACHE_BYTES) return;
    const lines = entries.map(([key, value]) => ({
      key,
      bytes: Buffer.from(`\n${key} ${value} ${key}`),
    }));
    await this.file.write(Buffer.concat(lines.map(({ bytes }) => bytes)));
    for (const { key, bytes } of lines) {
      this.places.set(key, { offset: offset + 1, length: bytes.length - 1 });
      offset += bytes.length;
    }
  }
}

async function locateEntries(file: FileHandle): Promise<Places> {
  const places: Places = new Map();
  const bytes = file.createReadStream({ start: 0, autoClose: false, highWaterMark: CHUNK_BYTES });
  for await (const line of jsonLines.split(bytes.iterator({ destroyOnReturn: false }), undefined)) {
    if ('problem' in line) continue;
    const key = String.fromCharCode(...line.json.subarray(0, HASH_LENGTH));
    places.set(key, { offset: line.offset ?? 0, length: line.json.length });
  }
  return places;
}

async function evictOldest(folder: string): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(
    paths.map((path) =>
      stat(path).then(
        ({ size, mtimeMs }) => [{ path, size, mtimeMs }],
        () => [],
      ),
    ),
  );
  let kept = 0;
  for (const [rank, { path, size }] of files
    .flat()
    .sort((a, b) => b.mtimeMs - a.mtimeMs)
    .entries()) {
    if ((kept += size) > MAX_CACHE_BYTES || rank >= MAX_CACHE_FILES)
      await rm(path, { force: true });
  }
}
