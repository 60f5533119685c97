const MEGABYTE = 1024 * 1024;

/** The longest real traces are under 1 MB. */
export const MAX_RECORD_BYTES = 64 * MEGABYTE;
/** The viewer keeps a row for each in memory; the CLI streams, and has no such limit. */
export const MAX_LISTED_RECORDS = 500_000;
export const MAX_COLUMNS = 10_000;
export const MAX_FOLDER_FILES = 100_000;
/** Of any kind, so that opening a whole disk is refused too. */
export const MAX_FOLDER_ENTRIES = 500_000;

/** Real traces shrink about five times; a bomb, a thousand times or more. */
const MAX_EXPANSION = 250;
const FREE_EXPANSION_BYTES = 32 * MEGABYTE;

export function tooLarge(what: string, limit: number): string {
  return `${what} is over the limit of ${limit / MEGABYTE} MB`;
}

export function tooMany(what: string, limit: number): string {
  return `it has more than the limit of ${limit.toLocaleString('en')} ${what}`;
}

/** A sound file is refused, for its size or for a feature that is not supported. */
export class LimitError extends Error {}

/** Refuses a decompression bomb. Ordinary data earns no credit for a bomb that follows it. */
export class ExpansionLimit {
  private credit: number;

  constructor(private readonly freeBytes = FREE_EXPANSION_BYTES) {
    this.credit = freeBytes;
  }

  /** Whether the latest data expanded too much, though not yet for long enough. */
  get isSuspect(): boolean {
    return this.credit < this.freeBytes;
  }

  charge(compressed: number, decompressed: number): void {
    this.credit = Math.min(this.freeBytes, this.credit + compressed * MAX_EXPANSION - decompressed);
    if (this.credit >= 0) return;
    throw new LimitError(
      `it decompresses to over ${MAX_EXPANSION} times its size, which is the limit; if it is genuine, save it uncompressed`,
    );
  }
}
