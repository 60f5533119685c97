import { readFile } from 'node:fs/promises';

export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

/** The part of vitest's JSON report that is counted. */
interface VitestReport {
  testResults: { status: string; assertionResults: { status: string }[] }[];
}

export const NOTHING: Tally = { passed: 0, failed: 0, skipped: 0 };

export function sum(tallies: Tally[]): Tally {
  const total = (key: keyof Tally) => tallies.reduce((count, tally) => count + tally[key], 0);
  return { passed: total('passed'), failed: total('failed'), skipped: total('skipped') };
}

export function formatTally({ passed, failed, skipped }: Tally): string {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
}

/** A file that fails outside its tests, in an import or a hook, is one failure. */
export function tallyVitest({ testResults }: VitestReport): Tally {
  return sum(
    testResults.map(({ status, assertionResults: tests }) => {
      const passed = tests.filter((test) => test.status === 'passed').length;
      const failed = tests.filter((test) => test.status === 'failed').length;
      const skipped = tests.length - passed - failed;
      return { passed, failed: Math.max(failed, Number(status === 'failed')), skipped };
    }),
  );
}

/** Counts a runner's JSON report. A runner that failed, or wrote no report, never counts as clean. */
export async function readTally<Report>(
  file: string,
  runnerFailed: boolean,
  count: (report: Report) => Tally,
): Promise<Tally> {
  const text = await readFile(file, 'utf8').catch(() => null);
  if (text === null) return { ...NOTHING, failed: 1 };
  const tally = count(JSON.parse(text) as Report);
  return { ...tally, failed: Math.max(tally.failed, Number(runnerFailed)) };
}
