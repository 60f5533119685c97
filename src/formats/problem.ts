/** A record or file that could not be read. */
export interface Problem {
  /** From 1; null when the whole file is at fault. */
  line: number | null;
  message: string;
}
