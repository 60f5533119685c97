import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { thirdPartyNotices } from '../../../scripts/packaging/notices';
import { stageExtension } from '../../../scripts/packaging/stage';
import { inTemporaryFolder } from '../../../scripts/project';

function noticesFor(files: Record<string, string>): Promise<string> {
  return inTemporaryFolder(async (project) => {
    for (const [path, text] of Object.entries({ 'webview/main.tsx': '', ...files })) {
      await mkdir(dirname(join(project, path)), { recursive: true });
      await writeFile(join(project, path), text);
    }
    return thirdPartyNotices(project);
  });
}

const library = (folder: string, name: string, fields: object = { license: 'MIT' }) => ({
  [`${folder}/node_modules/${name}/package.json`]: JSON.stringify({
    name,
    version: '1.0.0',
    ...fields,
  }),
});

describe('licence notices', () => {
  it('cover what code and styles import, and what that depends on, but no tools', async () => {
    const notices = await noticesFor({
      'src/main.ts': 'import "node:fs"; import "vscode"; await import("@scope/lazy/part");',
      'webview/main.tsx': 'import "./main.css";',
      'webview/main.css': '@import "fonts/all.css";',
      ...library('.', '@scope/lazy', { license: 'ISC', dependencies: { nested: '1' } }),
      ...library('node_modules/@scope/lazy', 'nested'),
      ...library('.', 'fonts'),
      ...library('.', 'linter'),
      'node_modules/fonts/LICENSE.md': 'Copyright the type foundry',
    });
    expect(notices.match(/^\S+ 1\.0\.0 .*/gm)).toEqual([
      '@scope/lazy 1.0.0 (ISC)',
      'fonts 1.0.0 (MIT)',
      'nested 1.0.0 (MIT)',
    ]);
    expect(notices).toContain('Copyright the type foundry');
  });

  it('refuse a library with no licence', async () => {
    const files = { 'src/main.ts': 'import "closed";', ...library('.', 'closed', {}) };
    await expect(noticesFor(files)).rejects.toThrow('closed states no licence');
  });
});

describe('the packaged extension', () => {
  it("holds the bundles and the media, and no other platform's runtime", () =>
    inTemporaryFolder(async (folder) => {
      await stageExtension(folder);
      const files = await readdir(folder, { recursive: true });
      const top = (await readdir(folder)).filter((name) => !name.endsWith('.md'));
      expect(top.sort()).toEqual(['LICENSE', 'dist', 'media', 'package.json']);
      expect(files).toContain(join('dist', 'engine.js'));
      const foreign = (file: string) => !file.includes(join(process.platform, process.arch));
      expect(files.filter((file) => file.endsWith('.node')).filter(foreign)).toEqual([]);
    }));
});
