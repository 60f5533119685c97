import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, it } from 'vitest';

export const dataFolder = resolve(process.env.THINKSCOPE_DATA ?? '../shared/data');

/** A suite over the third-party reference data, which is not part of the repository. */
export function describeWithData(name, suite) {
  if (existsSync(dataFolder)) describe(name, suite);
  else it(name, ({ skip }) => skip(`no reference data in ${dataFolder}; set THINKSCOPE_DATA`));
}

export function readRecords(path) {
  const bytes = readFileSync(resolve(dataFolder, path));
  const text = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function probedFiles() {
  const folder = join(dataFolder, 'probed');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl.gz'))
    .map((name) => join(folder, name));
}
