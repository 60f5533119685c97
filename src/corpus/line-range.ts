import { closeSync, openSync, readSync } from 'node:fs';
import { oversized } from '../formats/containers/container';
import { LineFinder, NEWLINE, type Line } from '../formats/containers/json-lines';
import { MAX_RECORD_BYTES } from '../formats/limits';
import type { Problem } from '../formats/problem';

/** Read past a range at first, for the end of its last line. */
const OVERRUN_BYTES = 64 * 1024;
const HALF_PAGE = 2048;

/**
 * A large buffer starts 16 bytes into a page. Some AMD processors copy four times as slowly to an
 * address that is so little ahead of its source, so this one starts half a page later.
 */
export function readBuffer(length: number): Buffer {
  return Buffer.allocUnsafeSlow(HALF_PAGE + length).subarray(HALF_PAGE);
}

export function sizeProblem({ line, length }: Line): Problem | undefined {
  const refused = length > MAX_RECORD_BYTES && oversized(line);
  return refused && 'problem' in refused ? refused.problem : undefined;
}

export interface ByteRange {
  path: string;
  from: number;
  to: number;
}

let rangeBuffer: Buffer = Buffer.alloc(0);

/**
 * The lines that start in a range, numbered from 1, and how many there are with the blank ones.
 * Their offsets are into `bytes`, which the next call overwrites. It blocks, so it is for a thread.
 */
export function readLineRange({ path, from, to }: ByteRange): {
  bytes: Buffer;
  lines: Line[];
  lineCount: number;
} {
  // The byte before the range tells whether a line starts with it.
  const start = Math.max(0, from - 1);
  const file = openSync(path, 'r');
  try {
    for (let overrun = OVERRUN_BYTES; ; overrun *= 4) {
      const wanted = to - start + Math.min(overrun, MAX_RECORD_BYTES + 1);
      const read = readBytes(file, start, wanted);
      const first = from === 0 ? 0 : read.indexOf(NEWLINE) + 1;
      if (from > 0 && (first === 0 || start + first >= to))
        return { bytes: read, lines: [], lineCount: 0 };

      const last = read.indexOf(NEWLINE, to - start - 1);
      if (last < 0 && read.length === wanted && overrun <= MAX_RECORD_BYTES) continue;
      const bytes = read.subarray(first, last < 0 ? read.length : last + 1);
      const finder = new LineFinder();
      const lines = finder.find(bytes);
      const lineCount = finder.line - (last < 0 ? 0 : 1);
      return { bytes, lines: lines.concat(finder.finish()), lineCount };
    }
  } finally {
    closeSync(file);
  }
}

function readBytes(file: number, position: number, wanted: number): Buffer {
  if (rangeBuffer.length < wanted) rangeBuffer = readBuffer(wanted);
  let length = 0;
  for (let read = 1; read > 0 && length < wanted; length += read)
    read = readSync(file, rangeBuffer, length, wanted - length, position + length);
  return rangeBuffer.subarray(0, length);
}
