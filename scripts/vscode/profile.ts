import { existsSync } from 'node:fs';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Folders that stand in for the user's own VS Code settings and extensions. */
export interface Profile {
  folder: string;
  extensions: string;
  args: string[];
}

export type Settings = Record<string, unknown>;

const QUIET_START: Settings = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'window.restoreWindows': 'none',
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
};

/** Settings are written once, so a profile that is used again keeps what its user changed. */
export async function createProfile(folder: string, settings: Settings = {}): Promise<Profile> {
  const data = join(folder, 'data');
  const extensions = join(folder, 'extensions');
  await mkdir(join(data, 'User'), { recursive: true });
  await mkdir(extensions, { recursive: true });
  const settingsFile = join(data, 'User', 'settings.json');
  if (!existsSync(settingsFile)) {
    await writeFile(settingsFile, JSON.stringify({ ...QUIET_START, ...settings }, null, 2));
  }
  return { folder, extensions, args: ['--user-data-dir', data, '--extensions-dir', extensions] };
}

/** Replaces the profile's extensions with unpacked ones, which VS Code finds as it starts. */
export async function linkExtensions({ extensions }: Profile, folders: string[]): Promise<void> {
  await rm(extensions, { recursive: true, force: true });
  await mkdir(extensions);
  for (const [index, folder] of folders.entries()) {
    await symlink(folder, join(extensions, `linked-${index}`), 'junction');
  }
}
