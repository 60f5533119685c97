import { randomUUID } from 'node:crypto';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHUNK_BYTES } from '../formats/bytes';

/** A nameless temporary file for records that cannot be read again from their own file. */
export class Spool {
  private file?: Promise<FileHandle>;
  private unwritten: Uint8Array[] = [];
  private written = 0;
  private length = 0;
  private writing = Promise.resolve();

  /** Returns the bytes' offset. */
  async add(bytes: Uint8Array): Promise<number> {
    const offset = this.length;
    this.unwritten.push(bytes);
    this.length += bytes.length;
    if (this.length - this.written >= CHUNK_BYTES) await this.flushed();
    return offset;
  }

  /** The file, with everything that has been added. */
  async flushed(): Promise<FileHandle> {
    const opening = (this.file ??= createNameless());
    const bytes = Buffer.concat(this.unwritten.splice(0));
    this.written += bytes.length;
    this.writing = this.writing.then(async () => (await opening).appendFile(bytes));
    await this.writing;
    return opening;
  }

  async close(): Promise<void> {
    await this.file?.then((file) => file.close()).catch(() => undefined);
  }
}

/** Unlinked at once, so that not even a killed process leaves it behind. */
async function createNameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `thinkscope-${randomUUID()}`);
  const file = await open(path, 'ax+', 0o600);
  await rm(path);
  return file;
}
