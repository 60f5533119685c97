/** A run's header and its value, in bytes. */
const LONGEST_NUMBER = 9;

/** Parquet's mix of repeated and bit-packed numbers, read one at a time. */
export class Runs {
  private at = 0;
  private left = 0;
  /** The number that this run repeats; -1 in a bit-packed run. */
  private repeated = 0;
  private bit = 0;
  private peeked = -1;

  constructor(
    /** May be replaced by a longer start of the same data. */
    public bytes: Buffer,
    private readonly width: number,
  ) {}

  /** How many bytes are enough for `count` more numbers. */
  lengthFor(count: number): number {
    const read = this.repeated < 0 && this.left > 0 ? Math.ceil(this.bit / 8) : this.at;
    return read + count * LONGEST_NUMBER;
  }

  peek(): number {
    return this.peeked < 0 ? (this.peeked = this.read()) : this.peeked;
  }

  next(): number {
    const value = this.peek();
    this.peeked = -1;
    return value;
  }

  private read(): number {
    const { bytes, width } = this;
    if (width === 0) return 0;
    while (this.left === 0) this.startRun();
    this.left--;
    if (this.repeated >= 0) return this.repeated;
    let value = 0;
    for (let got = 0; got < width;) {
      const offset = this.bit & 7;
      const count = Math.min(8 - offset, width - got);
      const byte = bytes[Math.floor(this.bit / 8)] ?? 0;
      value |= ((byte >> offset) & ((1 << count) - 1)) << got;
      got += count;
      this.bit += count;
    }
    return value >>> 0;
  }

  private startRun(): void {
    const { bytes, width } = this;
    let header = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = bytes.readUInt8(this.at++);
      header += (byte & 0x7f) * scale;
    }
    const count = Math.floor(header / 2);
    if (header % 2 === 1) {
      this.left = count * 8;
      this.repeated = -1;
      this.bit = this.at * 8;
      this.at += count * width;
    } else {
      const size = Math.ceil(width / 8);
      this.left = count;
      this.repeated = bytes.readUIntLE(this.at, size);
      this.at += size;
    }
  }
}
