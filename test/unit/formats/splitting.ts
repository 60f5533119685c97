import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished } from 'vitest';
import { readRecords } from '../../../src/formats/source';

/** The records of a source, before any shape reads them. */
export async function split(source) {
  const found = { records: [], values: [], problems: [] };
  for await (const record of readRecords(source)) {
    if ('problem' in record) found.problems.push(record.problem);
    else {
      found.records.push(record);
      found.values.push(parsed(record.json));
    }
  }
  return found;
}

function parsed(json) {
  try {
    return JSON.parse(Buffer.from(json).toString());
  } catch {
    return 'broken';
  }
}

export function piped(name, content, chunkSize = 1 << 16) {
  const whole = Buffer.from(content);
  const chunks = [];
  for (let at = 0; at < whole.length; at += chunkSize)
    chunks.push(whole.subarray(at, at + chunkSize));
  return { name, bytes: Readable.from(chunks) };
}

/** A temporary folder. A content that is not text or bytes is written as JSON. */
export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'thinkscope-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    const isPlain = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), isPlain ? content : JSON.stringify(content));
  }
  return folder;
}

export const saved = (name, content) => ({ path: join(folderOf({ [name]: content }), name) });
export const problemAt = (line, cause) => ({ line, message: expect.stringMatching(cause) });
