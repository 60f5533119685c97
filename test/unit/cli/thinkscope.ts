import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** Runs the built command. */
export function thinkscope(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [resolve('dist/cli.js'), ...args],
    {
      encoding: 'utf8',
      maxBuffer: Infinity,
      env: { ...process.env, THINKSCOPE_CACHE: join(tmpdir(), 'thinkscope-test-cache') },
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
