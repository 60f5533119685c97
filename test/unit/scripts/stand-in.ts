import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Writes a program called `name` into `bin`, which runs this CommonJS `source`. */
export async function writeStandIn(bin: string, name: string, source: string): Promise<void> {
  await mkdir(bin, { recursive: true });
  const script = join(bin, `${name}.cjs`);
  await writeFile(script, source);
  const command = `"${process.execPath}" "${script}"`;
  if (process.platform === 'win32') await writeFile(join(bin, `${name}.cmd`), `@${command} %*`);
  else await writeFile(join(bin, name), `#!/bin/sh\nexec ${command} "$@"`, { mode: 0o755 });
}
