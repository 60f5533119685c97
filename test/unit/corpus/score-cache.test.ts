import { readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { hashOf } from '../../../src/corpus/hash';
import { diskCache } from '../../../src/corpus/score-cache';
import { scratchFolder } from '../traces';

const [a, b, c] = ['a', 'b', 'c'].map((name) => hashOf(name));

it('keeps what was written whole, and forgets an entry that a crash cut short', async () => {
  const folder = scratchFolder();
  const first = await diskCache(folder, 'x');
  await first.put([
    [a, '汉'],
    [b, 'cut short'],
  ]);
  expect(await first.get(a)).toBe('汉');
  await first.close();
  truncateSync(join(folder, 'x'), statSync(join(folder, 'x')).size - 3);

  const second = await diskCache(folder, 'x');
  await second.put([[c, 'later']]);
  expect(await Promise.all([a, b, c].map((key) => second.get(key)))).toEqual([
    '汉',
    undefined,
    'later',
  ]);
  await second.close();
});

it('drops the least recently used files past its limit', async () => {
  const folder = scratchFolder();
  for (let n = 1; n <= 202; n++) {
    writeFileSync(join(folder, `${n}`), '');
    utimesSync(join(folder, `${n}`), n, n);
  }
  await (await diskCache(folder, '202')).close();
  expect(Math.min(...readdirSync(folder).map(Number))).toBe(3);
});

it('is absent where it cannot be written', async () => {
  expect(await diskCache(join(scratchFolder({ file: '' }), 'file', 'scores'), 'x')).toBeUndefined();
});
