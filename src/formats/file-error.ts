import { getSystemErrorMap } from 'node:util';
import { LimitError } from './limits';
import { messageOf } from './problem';

/** "no such file or directory", without the code, the call and the path. */
export function describeFileError(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || messageOf(error);
}

/** Blames a decoder's failure on the data, unless a limit or the file system caused it. */
export function asDamage(what: string, error: unknown): unknown {
  if (error instanceof LimitError || (error as NodeJS.ErrnoException).syscall) return error;
  return new Error(`${what} is damaged or cut short (${messageOf(error)})`, { cause: error });
}
