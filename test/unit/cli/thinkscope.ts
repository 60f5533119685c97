import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

/** Runs the built command. */
export function thinkscope(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [resolve('dist/cli.js'), ...args],
    {
      encoding: 'utf8',
      maxBuffer: Infinity,
      ...options,
    },
  );
  return {
    status,
    stdout,
    stderr,
    get records() {
      return stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}
