import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { cacheFolder } from '../scripts/project';

const WINDOWS = process.platform === 'win32';

/** THINKSCOPE_PYTHON, or else a cached virtual environment with `packages` installed. */
export async function pythonWith(packages: string[]): Promise<string> {
  if (process.env.THINKSCOPE_PYTHON) return process.env.THINKSCOPE_PYTHON;
  const folder = join(cacheFolder, 'python');
  const python = join(folder, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  const run = execa({ stdout: process.stderr, stderr: 'inherit' });
  try {
    if (!existsSync(python)) {
      console.error(`Installing ${packages.join(' and ')} in ${folder}, once.`);
      await run(WINDOWS ? 'py' : 'python3', ['-m', 'venv', folder]);
    }
    await run(python, ['-m', 'pip', 'install', '--quiet', ...packages]);
  } catch (error) {
    throw new Error(
      `Could not set up Python in ${folder}. Remove that folder and install Python 3 with venv, ` +
        `or set THINKSCOPE_PYTHON to a Python that has ${packages.join(' and ')}.`,
      { cause: error },
    );
  }
  return python;
}
