import { join } from 'node:path';
import open from 'open';
import { cacheFolder, root } from '../project';
import { startCodeServer } from './code-server';
import { desktopOnPath, fetchDesktop, hasDisplay, openDesktop, type Desktop } from './desktop';
import { codeServerOnPath, fetchCodeServer, type CodeServer } from './find-code-server';
import { writeOpener } from './opener';
import { createProfile, linkExtensions } from './profile';
import { firstAvailable } from './unavailable';

async function prepare(name: string, file: string) {
  const profile = await createProfile(join(cacheFolder, 'profiles', name));
  return { profile, extensions: [root, await writeOpener(profile, file)] };
}

async function showOnDesktop(desktop: Desktop, file: string): Promise<void> {
  const { profile, extensions } = await prepare('desktop', file);
  await openDesktop(desktop, profile, extensions);
  console.log(`Opened ${file} in VS Code.`);
}

async function showInBrowser(codeServer: CodeServer, file: string): Promise<void> {
  const { profile, extensions } = await prepare('code-server', file);
  await linkExtensions(profile, extensions);
  const server = await startCodeServer(codeServer, profile);
  let interrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      interrupted = true;
      void server.stop();
    });
  }
  console.log(`VS Code is serving ${file}. Press Ctrl-C to stop it.\n`);
  console.log(`  Address:   ${server.url}\n  Password:  ${server.password}\n`);
  if (hasDisplay() || process.env.WSL_DISTRO_NAME) {
    await open(server.url).catch(() => console.log('Open the address in a browser.'));
  }
  const output = await server.ended;
  if (!interrupted) throw new Error(`code-server stopped:\n${output}`);
}

/** Opens `file` in the viewer of the built extension, in the first VS Code that can be had. */
export function showFile(file: string): Promise<void> {
  return firstAvailable(
    async () => showOnDesktop(await desktopOnPath(), file),
    async () => showInBrowser(await codeServerOnPath(), file),
    async () => showOnDesktop(await fetchDesktop(), file),
    async () => showInBrowser(await fetchCodeServer(), file),
  );
}
