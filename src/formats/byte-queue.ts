import type { Bytes } from './bytes';

/** Reads a stream in pieces of the sizes that its format dictates. */
export class ByteQueue {
  /** What has arrived and not been taken. */
  ready: Buffer = Buffer.alloc(0);
  private readonly chunks: AsyncIterator<Buffer>;

  constructor(bytes: Bytes) {
    this.chunks = bytes[Symbol.asyncIterator]();
  }

  /** Waits until `length` bytes are ready, or the stream has ended. */
  async fill(length: number): Promise<Buffer> {
    const parts = this.ready.length > 0 ? [this.ready] : [];
    for (let total = this.ready.length; total < length;) {
      const next = await this.chunks.next();
      if (next.done) break;
      parts.push(next.value);
      total += next.value.length;
    }
    return (this.ready = (parts.length === 1 && parts[0]) || Buffer.concat(parts));
  }

  /** Takes bytes that are ready. */
  shift(length: number): Buffer {
    const { ready } = this;
    if (ready.length < length) throw new Error('unexpected end of data');
    this.ready = ready.subarray(length);
    return ready.subarray(0, length);
  }

  async take(length: number): Promise<Buffer> {
    if (this.ready.length < length) await this.fill(length);
    return this.shift(length);
  }
}
