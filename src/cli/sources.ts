import { listTraceFiles } from '../formats/folder';
import { describeFileError } from '../formats/file-error';
import type { Problem } from '../formats/problem';
import type { Source } from '../formats/source';
import { warn } from './terminal';

export const FILES_ARGUMENT = [
  '<FILE...>',
  'files or folders of traces; - is standard input',
] as const;

export function nameOf(source: Source): string {
  return 'path' in source ? source.path : source.name;
}

/** The sources that the arguments name, with each folder's files in its place. */
export async function listSources(files: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of files) {
    if (file === '-') {
      sources.push({ name: 'standard input', bytes: process.stdin });
      continue;
    }
    try {
      for (const path of await listTraceFiles(file)) sources.push({ path });
    } catch (error) {
      reportProblem({ path: file }, { line: null, message: describeFileError(error) });
    }
  }
  return sources;
}

/** A file of the wrong kind has the same fault on every line. */
const REPEATS_SHOWN = 10;
let lastFault = { text: '', repeats: 0 };

export function reportProblem(source: Source, { file, line, message }: Problem): void {
  process.exitCode = 1;
  const name = file ?? nameOf(source);
  const text = `${name}: ${message}`;
  lastFault = { text, repeats: text === lastFault.text ? lastFault.repeats + 1 : 0 };
  const place = line === null ? '' : `line ${line}: `;
  if (lastFault.repeats < REPEATS_SHOWN) warn(`${name}: ${place}${message}`);
  else if (lastFault.repeats === REPEATS_SHOWN)
    warn(`${name}: ${place}the same again; further repeats are not listed`);
}
