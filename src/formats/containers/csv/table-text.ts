import { ByteQueue } from '../../byte-queue';
import type { Bytes } from '../../bytes';

const [NEWLINE, RETURN] = [0x0a, 0x0d];

/** The unread lines of a table, all ending in a line feed, also inside cells. */
export class TableText {
  /** Of the first unread line. */
  line = 1;
  private readonly queue: ByteQueue;

  constructor(bytes: Bytes) {
    this.queue = new ByteQueue(withLineFeeds(bytes));
  }

  async hasMore(): Promise<boolean> {
    return (await this.queue.fill(1)).length > 0;
  }

  /** The whole lines in the next `size` bytes. */
  async window(size: number): Promise<Buffer> {
    const bytes = (await this.queue.fill(size + 1)).subarray(0, size);
    return this.endsWithin(size) ? bytes : bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
  }

  /** Holds after `window(size)`. */
  endsWithin(size: number): boolean {
    return this.queue.ready.length <= size;
  }

  /** Empty if no window has held its end. */
  firstLine(): Buffer {
    const { ready } = this.queue;
    return ready.subarray(0, ready.indexOf(NEWLINE) + 1);
  }

  skip(length: number): void {
    const passed = this.queue.shift(length);
    for (let at = 0; (at = passed.indexOf(NEWLINE, at) + 1) > 0;) this.line++;
  }

  async skipLine(): Promise<void> {
    const { line } = this;
    while (this.line === line && (await this.hasMore()))
      this.skip(this.firstLine().length || this.queue.ready.length);
  }
}

async function* withLineFeeds(bytes: Bytes): Bytes {
  let last: number | undefined;
  for await (const chunk of bytes) {
    const rest = last === RETURN && chunk[0] === NEWLINE ? chunk.subarray(1) : chunk;
    last = chunk.at(-1) ?? last;
    yield rest.includes(RETURN)
      ? Buffer.from(rest.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1')
      : rest;
  }
  if (last !== NEWLINE && last !== RETURN) yield Buffer.of(NEWLINE);
}
