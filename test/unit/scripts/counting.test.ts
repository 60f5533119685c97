import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { inTemporaryFolder } from '../../../scripts/project';
import { formatTally, readTally, tallyVitest, type Tally } from '../../../scripts/testing/tally';
import { runTier } from '../../../scripts/testing/tier';
import { Unavailable } from '../../../scripts/vscode/unavailable';

const file = (status: string, ...tests: string[]) => ({
  status,
  assertionResults: tests.map((status) => ({ status })),
});

afterEach(() => vi.restoreAllMocks());

describe('counting tests', () => {
  it('adds up files, and counts one that failed outside its tests', () => {
    const testResults = [
      file('passed', 'passed', 'skipped'),
      file('failed', 'passed', 'failed', 'failed'),
      file('failed'),
    ];
    expect(formatTally(tallyVitest({ testResults }))).toBe('2 passed, 3 failed, 1 skipped');
  });

  it('never calls a crashed runner clean', () =>
    inTemporaryFolder(async (folder) => {
      const report = join(folder, 'report.json');
      const read = async (failed: boolean) =>
        formatTally(await readTally<Tally>(report, failed, (tally) => tally));
      expect(await read(false)).toBe('0 passed, 1 failed');
      await writeFile(report, JSON.stringify({ passed: 4, failed: 0, skipped: 0 }));
      expect(await read(true)).toBe('4 passed, 1 failed');
      expect(await read(false)).toBe('4 passed, 0 failed');
    }));
});

describe('a tier', () => {
  const unavailable = () => Promise.reject(new Unavailable('there is no browser'));

  it('is skipped with its reason where it cannot run', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    expect(await runTier('journeys', unavailable, false)).toMatchObject({ failed: 0, skipped: 1 });
    expect(log).toHaveBeenCalledWith(expect.stringContaining('there is no browser'));
  });

  it.each([
    ['cannot run but is required', unavailable, true],
    ['breaks', () => Promise.reject(new Error('The build failed.')), false],
  ])('fails when it %s', async (_, run, required) => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    expect(await runTier('journeys', run, required)).toMatchObject({ failed: 1, skipped: 0 });
  });
});
