import { existsSync } from 'node:fs';
import { readdir, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { cacheFolder } from '../project';
import { firstAvailable, Unavailable } from './unavailable';

/** A program and its leading arguments. */
export type CodeServer = [string, ...string[]];

const PACKAGE = 'code-server>=4.96';

/** conda-forge's launcher splits arguments at spaces and takes any `node`, so go around it. */
function inCondaPrefix(prefix: string): CodeServer | undefined {
  const node = join(prefix, 'bin', 'node');
  const entry = join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js');
  return existsSync(node) && existsSync(entry) ? [node, entry] : undefined;
}

export async function codeServerOnPath(): Promise<CodeServer> {
  const program = await which('code-server', { nothrow: true });
  if (!program) throw new Unavailable('`code-server` is not on PATH');
  return inCondaPrefix(join(await realpath(program), '..', '..')) ?? [program];
}

/** conda records a package after its last file, so an interrupted install has no record. */
async function isInstalled(prefix: string): Promise<boolean> {
  const records = await readdir(join(prefix, 'conda-meta')).catch(() => []);
  return records.some((name) => name.startsWith('code-server-'));
}

async function install(prefix: string): Promise<void> {
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  // Shell set-up often makes these functions, and names the program only in a variable.
  const names = ['micromamba', MAMBA_EXE, 'conda', CONDA_EXE].filter((name) => name !== undefined);
  const installer = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!installer) throw new Unavailable('fetching code-server needs micromamba or conda');
  console.log(`Installing code-server from conda-forge into ${prefix}`);
  await rm(prefix, { recursive: true, force: true });
  const { failed } = await execa(
    installer,
    [
      'create',
      '--yes',
      '--quiet',
      '-p',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      PACKAGE,
    ],
    { stdio: 'inherit', reject: false },
  );
  if (failed) throw new Unavailable(`${installer} could not install code-server`);
}

export async function fetchCodeServer(): Promise<CodeServer> {
  const prefix = join(cacheFolder, 'code-server');
  if (!(await isInstalled(prefix))) await install(prefix);
  const codeServer = inCondaPrefix(prefix);
  if (!codeServer) throw new Unavailable(`the code-server in ${prefix} is incomplete; delete it`);
  return codeServer;
}

export function findCodeServer(): Promise<CodeServer> {
  return firstAvailable(codeServerOnPath, fetchCodeServer);
}
