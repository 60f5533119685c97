const MEGABYTE = 1024 * 1024;

/** The longest real traces are under 1 MB. */
export const MAX_RECORD_BYTES = 64 * MEGABYTE;

export function tooLarge(what: string, limit: number): string {
  return `${what} is over the limit of ${limit / MEGABYTE} MB`;
}
