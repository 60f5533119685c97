import { getSystemErrorMap } from 'node:util';
import { messageOf } from './problem';

/** "no such file or directory", without the code, the call and the path. */
export function describeFileError(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || messageOf(error);
}
