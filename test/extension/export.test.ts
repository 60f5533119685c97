import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Written } from '../../src/exports/output-folder';
import { command, folder, saveFile, saveTrips, shownTraces } from './helpers';
import { jsonLines, parseJsonLines } from './sample-traces';

function exportAll(kind: string) {
  return command<Written>('export', { kind, scope: 'all', folder: join(folder, 'new folder') });
}

describe('export', () => {
  beforeEach(async () => {
    await command('openFile', await saveTrips('a', 'b'));
  });

  it('writes annotated traces that read back without loss', async () => {
    const written = await shownTraces();
    assert.equal(written.length, 2);
    await command('openFile', await saveFile('again.jsonl', jsonLines(...written)));
    assert.deepEqual(await shownTraces(), written);
  });

  it('writes only the trace on screen when asked to', async () => {
    assert.deepEqual(
      (await shownTraces('trace')).map(({ id }) => id),
      ['a'],
    );
  });

  it('writes DAIS records that end with the gold answer', async () => {
    await exportAll('dais');
    const text = await readFile(join(folder, 'new folder', 'train.jsonl'), 'utf8');
    const records = parseJsonLines(text).filter(({ trace_id }) => trace_id === 'a');
    assert.deepEqual(
      records.slice(0, 2).map(({ stage }) => stage),
      ['1', '2'],
    );
    assert.deepEqual([records.at(-1)?.stage, records.at(-1)?.output], ['final', '470']);
  });

  for (const [kind, extension, content] of [
    ['steps', '.csv', /So the train costs/],
    ['html', '.html', /<script/],
    ['chart', '.svg', /<svg/],
  ] as const) {
    it(`writes ${kind} as ${extension}`, async () => {
      const [file] = (await exportAll(kind)).files;
      assert.equal(extname(file!), extension);
      assert.match(await readFile(file!, 'utf8'), content);
    });
  }

  it('writes nothing for an unknown kind', async () => {
    assert.equal(await exportAll('no-such-kind'), undefined);
    assert.deepEqual(await readdir(folder), ['trips.jsonl']);
  });
});
