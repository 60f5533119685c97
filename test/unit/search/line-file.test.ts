import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { lineFileSize } from '../../../src/corpus/line-file';
import { readLineRange } from '../../../src/corpus/line-range';
import { RecordIndex } from '../../../src/corpus/record-index';
import { jsonLines } from '../../../src/formats/containers/json-lines';

const folder = mkdtempSync(join(tmpdir(), 'thinkscope-'));
const path = join(folder, 'lines.jsonl');
afterAll(() => rmSync(folder, { recursive: true }));

const linesOf = (text) =>
  text.split('\n').flatMap((line, index) => (line.trim() ? [[index + 1, line]] : []));
const shown = ({ line, json }) => [line, Buffer.from(json).toString()];
const texts = fc.string({ unit: fc.constantFrom(...'ab\n\n \r'), maxLength: 40 });
const sizes = fc.integer({ min: 1, max: 9 });

describe('finding lines', () => {
  it('gives the same lines for any chunks', () =>
    fc.assert(
      fc.asyncProperty(texts, sizes, async (text, size) => {
        const chunks = (text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? []).map((part) =>
          Buffer.from(part),
        );
        const records = await Readable.from(
          jsonLines.split(Readable.from(chunks), undefined),
        ).toArray();
        expect(records.map(shown)).toEqual(linesOf(text));
        for (const { offset, json } of records)
          expect(text.startsWith(json.toString(), offset)).toBe(true);
      }),
    ));

  it('gives each line to exactly one range', () =>
    fc.assert(
      fc.property(texts, sizes, (text, size) => {
        writeFileSync(path, text);
        const found = [];
        for (let from = 0, before = 0; from < text.length; from += size) {
          const { bytes, lines, lineCount } = readLineRange({
            path,
            from,
            to: Math.min(text.length, from + size),
          });
          for (const { line, offset, length } of lines)
            found.push([before + line, bytes.toString('utf8', offset, offset + length)]);
          before += lineCount;
        }
        expect(found).toEqual(linesOf(text));
      }),
      { numRuns: 300 },
    ));

  it('indexes a large file with long, blank and unfinished lines', async () => {
    const record = (length) => JSON.stringify({ reasoning: 'x'.repeat(length) });
    const text = [
      record(9),
      '',
      record(3e6),
      ' \r',
      `${record(7e5)}\r`,
      record(9).slice(0, -3),
    ].join('\n');
    writeFileSync(path, text);
    expect(await lineFileSize({ path })).toBe(text.length);
    const counts = [];
    const index = new RecordIndex({ path }, () => counts.push(index.count));
    await index.finished;
    expect((await index.read(0, index.count)).map(shown)).toEqual(linesOf(text));
    expect(counts[0]).toBe(1);
    await index.close();
  });
});
