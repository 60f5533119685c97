import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ByteQueue } from '../../../src/formats/byte-queue';
import { unsnappy } from '../../../src/formats/containers/snappy';
import { ExpansionLimit } from '../../../src/formats/limits';
import { piped, problemAt, saved, split } from './splitting';

const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));
const range = (length) => Array.from({ length }, (_, n) => n);

/** As write-fixtures.py made it. */
const expectedRow = (n) => ({
  id: n % 2 ? String(2n ** 53n + 1n + BigInt(n)) : n,
  response: `<think>${'Add 汉 and 😀. '.repeat(n % 7)}Step ${n}.</think>${n}`,
  right: n % 5 === 0 ? null : n % 2 === 0,
  score: n / 4,
  turns: n % 9 === 0 ? null : range(n % 4).map((k) => ({ tag: `t${k}`, marks: range(k) })),
  image:
    n % 3 ? null : { bytes: Buffer.from([0x89, 80, 78, 71, n]).toString('base64'), path: null },
});
const rows = range(40).map(expectedRow);

describe('Parquet', () => {
  const snappy = readFileSync(fixture('snappy.parquet'));

  it.each(['snappy', 'zstd-v2', 'gzip-delta', 'duckdb'])('reads %s', async (name) => {
    const { values, problems, records } = await split({ path: fixture(`${name}.parquet`) });
    expect([values, problems]).toEqual([rows, []]);
    expect(records[9]).toMatchObject({ line: 10, progress: 0.25 });
  });

  it('reads it gzipped from a pipe', async () => {
    expect((await split(piped('standard input', gzipSync(snappy)))).values).toEqual(rows);
  });

  it('loses only the row group that is damaged', async () => {
    const { values, problems } = await split(
      saved('a.parquet', Buffer.from(snappy).fill(0xff, 4, 40)),
    );
    expect(values).toEqual(rows.slice(25));
    expect(problems).toEqual([problemAt(1, /damaged.*rows 1 to 25/)]);
  });

  it('says when the file is cut short', async () => {
    const { problems } = await split(saved('a.parquet', snappy.subarray(0, -20)));
    expect(problems).toEqual([problemAt(null, /Parquet file is damaged or cut short/)]);
  });

  it.each([
    ['lz4', /LZ4/],
    ['page-bomb', /250 times/],
    ['dictionary-bomb', /250 times/],
  ])('refuses %s', async (name, cause) => {
    const { problems } = await split({ path: fixture(`${name}.parquet`) });
    expect(problems).toEqual([problemAt(null, cause)]);
  });

  it.each([3, 5000])('decodes Snappy beyond its window, in pieces of %i bytes', async (size) => {
    const literal = Buffer.from(range(251));
    const copies = size === 3 ? 10 : 100_000;
    const block = Buffer.concat([
      Buffer.from([0x80, 0x01, 60 << 2, 250]),
      literal,
      Buffer.alloc(copies * 3, Buffer.from([(63 << 2) | 2, 251, 0])),
    ]);
    const expected = Buffer.alloc(251 + 64 * copies, literal);
    const output = new ByteQueue(unsnappy(piped('', block, size).bytes, expected.length));
    expect((await output.fill(Infinity)).equals(expected)).toBe(true);
  });
});

/** A Zstandard frame of one raw block. */
function zstd(data) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x30, 0, 0, 0]);
  head.writeUIntLE((data.length << 3) | 1, 6, 3);
  return Buffer.concat([head, data]);
}

function zip(entries) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [name, value, { method = 8, size } = {}] of entries) {
    const data = Buffer.from(JSON.stringify(value));
    const stored = { 0: Buffer.from, 8: deflateRawSync, 93: zstd }[method](data);
    const facts = Buffer.alloc(26);
    facts.writeUInt16LE(method, 4);
    facts.writeUInt32LE(stored.length, 14);
    facts.writeUInt32LE(size ?? data.length, 18);
    facts.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    directory.push(Buffer.from('PK\x01\x02\0\0'), facts, place, Buffer.from(name));
    bodies.push(Buffer.from('PK\x03\x04'), facts, Buffer.from(name), stored);
    offset += 30 + name.length + stored.length;
  }
  const end = Buffer.concat([Buffer.from('PK\x05\x06')], 22);
  end.writeUInt16LE(entries.length, 10);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...bodies, ...directory, end]);
}

describe('an Inspect log', () => {
  const header = ['header.json', { eval: { model: 'm', ids: range(1000) } }];
  const sample = (id, options?, more = {}) => [
    `samples/${id}_epoch_1.json`,
    { id, ...more },
    options,
  ];

  it('gives the last version of each sample, in order, with the header', async () => {
    const entries = [
      sample(10, { method: 93 }),
      sample(2),
      sample(1, { method: 0 }),
      sample(2, {}, { again: true }),
      ['summaries.json', []],
      header,
    ];
    const { values, records, problems } = await split(saved('a.eval', zip(entries)));
    expect([values, problems]).toEqual([[{ id: 1 }, { id: 2, again: true }, { id: 10 }], []]);
    expect(records[2]).toMatchObject({ line: 3, progress: 1 });
    expect(records[2].shared).toEqual({ eval: { model: 'm' } });
  });

  it('opens before the run has finished', async () => {
    const { records } = await split(
      saved('a.eval', zip([['_journal/start.json', header[1]], sample(1)])),
    );
    expect(records).toMatchObject([{ shared: { eval: { model: 'm' } } }]);
  });

  it.each([
    [3, /samples\/1_epoch_1.json is damaged/],
    [2 ** 30, /64 MB/],
  ])('loses only a sample that declares %i bytes', async (size, cause) => {
    const { values, problems } = await split(
      saved('a.eval', zip([header, sample(1, { size }), sample(2)])),
    );
    expect([values, problems]).toEqual([[{ id: 2 }], [problemAt(1, cause)]]);
  });

  it.each([
    [zip([header, sample(1, { size: 60e6 })]), /250 times/],
    [zip([header, sample(1)]).subarray(0, -30), /zip archive is damaged or cut short/],
    [zip([['xl/workbook.xml', '']]), /Excel.*CSV/],
    [zip([['a.jsonl', '']]), /zip archive.*unpack/],
  ])('says what is wrong with an archive (%#)', async (content, cause) => {
    expect((await split(saved('a.eval', content))).problems).toEqual([problemAt(null, cause)]);
  });
});

describe('the limit on decompressed size', () => {
  it('refuses a gzip bomb before any of its records', async () => {
    const bomb = Buffer.concat(
      Array(5000).fill(gzipSync(Buffer.alloc(4 << 20, '{"response":"a"}\n'))),
    );
    const { records, problems } = await split(saved('a.jsonl.gz', bomb));
    expect([records.length, problems]).toEqual([0, [problemAt(null, /250 times/)]]);
  });

  it('admits a trace that loops for megabytes', async () => {
    const record = { response: 'Wait. '.repeat(1e6) };
    const { values } = await split(saved('a.json.gz', gzipSync(JSON.stringify(record))));
    expect(values).toEqual([record]);
  });

  it('admits any amount of ordinary data, and no bomb after it', () => {
    const limit = new ExpansionLimit();
    for (let megabytes = 0; megabytes < 100_000; megabytes++) limit.charge(2e4, 1e6);
    expect(() => limit.charge(1e5, 1e8)).toThrow(/250 times/);
  });
});

it.each([
  ['a.jsonl.zst', zstd(Buffer.from('{}')), /Zstandard/],
  ['a.jsonl.xz', Buffer.from('fd377a585a000004', 'hex'), /xz/],
  ['a.jsonl', Buffer.from([7, 1, 0, 0, 200, 3]), /binary/],
  ['a.csv', Buffer.from('id,response\n', 'utf16le'), /UTF-8/],
  [
    'a.tar.gz',
    gzipSync(Buffer.concat([Buffer.alloc(257, 'a\0\0'), Buffer.from('ustar\0')])),
    /tar/,
  ],
])('says what %s is', async (name, content, cause) => {
  expect((await split(saved(name, content))).problems).toEqual([problemAt(null, cause)]);
});
