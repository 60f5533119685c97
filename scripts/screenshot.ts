import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Option, program } from 'commander';
import type { FrameLocator } from 'playwright-core';
import { stageExtension } from './packaging/stage';
import { exampleFile, fromUserFolder, inTemporaryFolder, root, runProgram } from './project';
import { startSession } from './vscode/session';
import { ViewerPage } from './vscode/viewer-page';
import { THEMES, Workbench, type Theme } from './vscode/workbench';

interface Options {
  out?: string;
  theme?: Theme[];
  trace: number;
  width: number;
  height: number;
  sidebarWidth: number;
}

async function shootAll(workbench: Workbench, name: string, options: Options): Promise<void> {
  const { out, theme: themes = out ? ['dark', 'light'] : ['dark'] } = options;

  async function shoot(frame: FrameLocator, pathFor: (theme: Theme) => string) {
    const viewer = new ViewerPage(frame);
    await viewer.goToTrace(options.trace);
    for (const theme of themes) {
      await workbench.setTheme(theme);
      await viewer.settled(theme);
      await workbench.page.mouse.move(0, 0);
      await workbench.page.screenshot({ path: pathFor(theme) });
      console.log(pathFor(theme));
    }
  }

  const tab = await workbench.openTraces(name, 'tab');
  await workbench.hideSidebar();
  if (out === undefined) return shoot(tab, () => join(root, 'media', 'screenshot.png'));
  await shoot(tab, (theme) => join(fromUserFolder(out), `tab-${theme}.png`));

  await workbench.closeEverything();
  const sidebar = await workbench.openTraces(name, 'sidebar');
  await workbench.setSidebarWidth(options.sidebarWidth);
  await shoot(sidebar, (theme) => join(fromUserFolder(out), `sidebar-${theme}.png`));
}

async function screenshot(path: string | undefined, options: Options): Promise<void> {
  if (path !== undefined && !options.out) throw new Error('With a file, name a folder in --out.');
  const file = path === undefined ? exampleFile : fromUserFolder(path);
  await inTemporaryFolder(async (folder) => {
    await stageExtension(folder);
    const session = await startSession({
      extension: { folder },
      prepare: (workspace) => copyFile(file, join(workspace, basename(file))),
      settings: { 'workbench.statusBar.visible': false, 'breadcrumbs.enabled': false },
      viewport: { width: options.width, height: options.height },
    });
    try {
      await session.load();
      const workbench = new Workbench(session.page);
      await workbench.ready();
      await shootAll(workbench, basename(file), options);
    } finally {
      await session.close();
    }
  });
}

await runProgram(
  program
    .name('npm run screenshot --')
    .description("Photographs the viewer in real VS Code. With no arguments: the README's picture.")
    .argument('[file]', 'default: the example')
    .option('--out <folder>', 'shoot the tab and the sidebar into this folder')
    .addOption(
      new Option('--theme <names...>', 'default: dark and light').choices(Object.keys(THEMES)),
    )
    .option('--trace <number>', 'which trace of the file, from 1', Number, 1)
    .option('--width <pixels>', "the window's width", Number, 1440)
    .option('--height <pixels>', "the window's height", Number, 900)
    .option('--sidebar-width <pixels>', "the sidebar's width", Number, 360)
    .action(screenshot),
);
