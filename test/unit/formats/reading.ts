import { Readable } from 'node:stream';
import { readSource } from '../../../src/formats/read';

/** Reads `content` as a file called `name`, arriving in chunks of `chunkSize` bytes. */
export async function read(name, content, chunkSize = 1 << 20) {
  const whole = Buffer.from(content);
  const chunks = [];
  for (let at = 0; at < whole.length; at += chunkSize)
    chunks.push(whole.subarray(at, at + chunkSize));
  const found = { traces: [], problems: [] };
  for await (const entry of readSource({ name, bytes: Readable.from(chunks) })) {
    if ('problem' in entry) found.problems.push(entry.problem);
    else found.traces.push(entry.trace);
  }
  return found;
}

export async function readOne(record) {
  const { traces, problems } = await read('one.jsonl', JSON.stringify(record));
  if (problems[0]) throw new Error(problems[0].message);
  return traces[0];
}

export const jsonLines = (records) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');
