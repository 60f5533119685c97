import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

const TRACE_FILE = /\.(?:jsonl|ndjson|json|txt|md)(?:\.gz)?$/i;

/** The sources that a path stands for: itself, or the trace files in a folder and below it. */
export async function listTraceFiles(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => null))?.isDirectory()) return [path];
  const names = await readdir(path, { recursive: true });
  const files = names.filter((name) => TRACE_FILE.test(name)).sort();
  if (files.length === 0) throw new Error('the folder holds no files of traces');
  return files.map((name) => join(path, name));
}
