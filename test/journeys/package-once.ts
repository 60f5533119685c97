import type { TestProject } from 'vitest/node';
import { packageVsix } from '../../scripts/packaging/vsix';
import { removeFolder, temporaryFolder } from '../../scripts/project';

declare module 'vitest' {
  interface ProvidedContext {
    vsix: string;
  }
}

export async function setup(project: TestProject) {
  const folder = await temporaryFolder();
  project.provide('vsix', await packageVsix(folder));
  return () => removeFolder(folder);
}
