import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { name, version } from '../../package.json';
import { inTemporaryFolder, root } from '../project';
import { thirdPartyNotices } from './notices';
import { stageExtension } from './stage';

const MAX_MEGABYTES = 40;

/** Writes this platform's VSIX into `outFolder`, and returns its path. */
export async function packageVsix(outFolder: string): Promise<string> {
  const target = `${process.platform}-${process.arch}`;
  const vsix = join(outFolder, `${name}-${target}-${version}.vsix`);
  await mkdir(outFolder, { recursive: true });
  await inTemporaryFolder(async (stage) => {
    await stageExtension(stage);
    await writeFile(join(stage, 'THIRD-PARTY-NOTICES.txt'), await thirdPartyNotices(root));
    await createVSIX({
      cwd: stage,
      packagePath: vsix,
      target,
      ignoreFile: join(root, '.vscodeignore'),
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  });
  const megabytes = (await stat(vsix)).size / 1_000_000;
  if (megabytes >= MAX_MEGABYTES) {
    await rm(vsix);
    throw new Error(`The VSIX came to ${megabytes.toFixed(1)} MB; the limit is ${MAX_MEGABYTES}.`);
  }
  return vsix;
}
