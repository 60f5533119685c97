import { ExpansionLimit, MAX_RECORD_BYTES } from '../../limits';

/** A dictionary stores a repeated text once, so rows may honestly be far larger than their file. */
const FREE_BYTES = 4 * 1024 ** 3;
/** After the first number of rows, the smallest is taken as typical; after the second, their mean. */
const [FEW_ROWS, MANY_ROWS] = [8, 1000];

/** Refuses a bomb that is made of repeated rows, as soon as the first ones show it. */
export class SizeForecast {
  private rows = 0;
  private bytes = 0;
  private smallest = Infinity;

  constructor(
    private readonly fileBytes: number,
    private readonly totalRows: number,
  ) {}

  add(rowBytes: number): void {
    this.bytes += rowBytes;
    this.smallest = Math.min(this.smallest, rowBytes);
    if (++this.rows < FEW_ROWS) return;
    const isSettled = this.rows >= MANY_ROWS || this.bytes > 2 * MAX_RECORD_BYTES;
    const typical = isSettled ? this.bytes / this.rows : this.smallest;
    new ExpansionLimit(FREE_BYTES).charge(this.fileBytes, typical * this.totalRows);
  }
}
