import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { buildProject, root } from '../project';

/** GPU providers that an install script may have added, and macOS's second copy of the library. */
const UNUSED_BINARY = /_providers_|\.\d+\.\d+\.\d+\.dylib$/;
const UNUSED_SOURCE = /\.(map|d\.ts)$/;

/** Puts this platform's onnxruntime-node where the bundles in `dist` resolve it. */
async function copyRuntime(dist: string): Promise<void> {
  const binaries = join('onnxruntime-node', 'bin', 'napi-v6', process.platform, process.arch);
  if (!existsSync(join(root, 'node_modules', binaries))) {
    console.warn(`onnxruntime-node has no build for this platform: local embedders are left out.`);
    return;
  }
  const parts = ['onnxruntime-node', 'onnxruntime-common'].flatMap((name) => [
    join(name, 'package.json'),
    join(name, 'dist'),
  ]);
  for (const part of [...parts, binaries]) {
    await cp(join(root, 'node_modules', part), join(dist, 'node_modules', part), {
      recursive: true,
      filter: (path) => !UNUSED_BINARY.test(basename(path)) && !UNUSED_SOURCE.test(path),
    });
  }
}

/** Builds the extension into `folder`, complete and independent of the checkout. */
export async function stageExtension(folder: string): Promise<void> {
  const dist = join(folder, 'dist');
  await buildProject(dist);
  await copyRuntime(dist);
  for (const file of await listFiles({ cwd: root, packageManager: PackageManager.None })) {
    if (!file.startsWith('dist/')) await cp(join(root, file), join(folder, file));
  }
}
