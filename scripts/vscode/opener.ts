import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { engines, publisher } from '../../package.json';
import type { Profile } from './profile';

/**
 * Writes an extension that opens `file` in the viewer, and returns its folder. VS Code's command
 * line cannot choose an editor, and a new profile opens its first file as text.
 */
export async function writeOpener(profile: Profile, file: string): Promise<string> {
  const folder = join(profile.folder, 'opener');
  await build({
    entryPoints: [fileURLToPath(new URL('opener-main.ts', import.meta.url))],
    outfile: join(folder, 'main.js'),
    format: 'cjs',
    define: { FILE_TO_OPEN: JSON.stringify(file) },
  });
  const manifest = {
    name: 'opener',
    publisher,
    version: '1.0.0',
    engines,
    main: 'main.js',
    activationEvents: ['onStartupFinished'],
  };
  await writeFile(join(folder, 'package.json'), JSON.stringify(manifest));
  return folder;
}
