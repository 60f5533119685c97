import { join } from 'node:path';
import { execa } from 'execa';
import { inTemporaryFolder, root } from '../project';
import { readTally, tallyVitest, type Tally } from './tally';

export function runVitest(args: string[]): Promise<Tally> {
  return inTemporaryFolder(async (folder) => {
    const report = join(folder, 'report.json');
    const { failed } = await execa(
      'vitest',
      ['run', '--reporter=default', '--reporter=json', `--outputFile=${report}`, ...args],
      { cwd: root, preferLocal: true, stdio: 'inherit', reject: false },
    );
    return readTally(report, failed, tallyVitest);
  });
}
