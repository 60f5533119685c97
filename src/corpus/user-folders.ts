import { resolve } from 'node:path';
import envPaths from 'env-paths';

const standard = () => envPaths('thinkscope', { suffix: '' });

/** Holds only what can be made again: models and scores. */
export function cacheFolder(chosen?: string): string {
  return resolve(chosen || process.env.THINKSCOPE_CACHE || standard().cache);
}

/** Holds the sidecars that cannot be written beside their files. */
export function dataFolder(): string {
  return resolve(process.env.THINKSCOPE_HOME || standard().data);
}
