import { ByteQueue } from '../byte-queue';
import type { Bytes } from '../bytes';

const MEGABYTE = 1024 * 1024;
/** How far back a copy may reach. The usual compressors stay within 64 kB. */
const HISTORY_BYTES = MEGABYTE;
const WINDOW_BYTES = 4 * MEGABYTE;
const LONGEST_TAG = 5;
const LONGEST_COPY = 64;
/** Copies move whole words, and may run this far past their end. */
const SLACK = 16;

/**
 * Decodes one raw Snappy block as it arrives. The libraries need the whole block, and one Parquet
 * page can be 100 MB.
 */
export async function* unsnappy(bytes: Bytes, size: number): Bytes {
  const input = new ByteQueue(bytes);
  // The block opens with its size, in seven bits a byte.
  input.shift((await input.fill(LONGEST_TAG)).findIndex((byte) => byte < 0x80) + 1);
  const decoder = new Decoder(size);
  for (let ready; (ready = await input.fill(2 * SLACK)).length > 0;) {
    const isLast = ready.length < 2 * SLACK;
    const padded = isLast ? Buffer.concat([ready], ready.length + SLACK) : ready;
    const { consumed, output } = decoder.decode(padded, padded.length - SLACK);
    input.shift(consumed);
    yield output;
  }
}

class Decoder {
  private window: Buffer;
  private written = 0;
  /** What is left of a literal that an earlier call began. */
  private literal = 0;

  constructor(size: number) {
    this.window = Buffer.allocUnsafeSlow(Math.min(size, WINDOW_BYTES) + LONGEST_COPY + SLACK);
  }

  /** Decodes the elements that start before `end`, or as many as the window has room for. */
  decode(input: Buffer, end: number): { consumed: number; output: Buffer } {
    if (this.written >= this.window.length - LONGEST_COPY - SLACK) this.slide();
    const { window, written: start } = this;
    const full = window.length - LONGEST_COPY - SLACK;
    const from = new DataView(input.buffer, input.byteOffset, input.length);
    const to = new DataView(window.buffer, window.byteOffset, window.length);
    let { literal } = this;
    let at = 0;
    let out = start;

    while (at < end && out < full) {
      if (literal > 0) {
        const length = Math.min(literal, end - at, full - out);
        if (length > 32) input.copy(window, out, at, at + length);
        else
          for (let i = 0; i < length; i += 4)
            to.setInt32(out + i, from.getInt32(at + i, true), true);
        at += length;
        out += length;
        literal -= length;
        continue;
      }
      const tag = from.getUint8(at);
      const kind = tag & 3;
      let length = (tag >> 2) + 1;
      if (kind === 0) {
        const extra = length > 60 ? length - 60 : 0;
        literal = extra ? input.readUIntLE(at + 1, extra) + 1 : length;
        at += 1 + extra;
        continue;
      }
      let back;
      if (kind === 1) {
        length = ((tag >> 2) & 7) + 4;
        back = ((tag >> 5) << 8) | from.getUint8(at + 1);
        at += 2;
      } else if (kind === 2) {
        back = from.getUint16(at + 1, true);
        at += 3;
      } else {
        back = from.getUint32(at + 1, true);
        at += 5;
      }
      if (back === 0 || back > out) throw new Error('a Snappy copy reaches too far back');
      const source = out - back;
      if (back < 4) for (let i = 0; i < length; i++) to.setUint8(out + i, to.getUint8(source + i));
      else
        for (let i = 0; i < length; i += 4)
          to.setInt32(out + i, to.getInt32(source + i, true), true);
      out += length;
    }
    this.literal = literal;
    this.written = out;
    return { consumed: at, output: window.subarray(start, out) };
  }

  /** Earlier output may still be in use, so the window moves to new memory. */
  private slide(): void {
    const history = this.window.subarray(Math.max(0, this.written - HISTORY_BYTES), this.written);
    this.window = Buffer.allocUnsafeSlow(WINDOW_BYTES);
    this.written = history.copy(this.window);
  }
}
