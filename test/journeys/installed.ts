import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, inject } from 'vitest';
import { root } from '../../scripts/project';
import { startSession, type Session } from '../../scripts/vscode/session';
import { ViewerPage } from '../../scripts/vscode/viewer-page';
import { Workbench } from '../../scripts/vscode/workbench';

interface Installed {
  workbench: Workbench;
  workspace: string;
  /** Opens a file of the workspace from its context menu. */
  open(name: string, place?: 'tab' | 'sidebar'): Promise<ViewerPage>;
}

async function closedPort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/**
 * Gives a suite real VS Code, with the VSIX installed in a clean profile and these files in its
 * workspace. Unless `online`, the model mirror is a closed port.
 */
export function useInstalled(
  files: () => Record<string, string | Uint8Array>,
  { online = false } = {},
): Installed {
  let session: Session | undefined;
  const installed = {
    open: async (name, place = 'tab') =>
      new ViewerPage(await installed.workbench.openTraces(name, place)),
  } as Installed;

  beforeAll(async () => {
    session = await startSession({
      extension: { vsix: inject('vsix') },
      emptyCache: true,
      settings: online ? {} : { 'thinkscope.hubMirror': `http://127.0.0.1:${await closedPort()}` },
      prepare: async (workspace) => {
        for (const [name, content] of Object.entries(files())) {
          await writeFile(join(workspace, name), content);
        }
      },
    });
    installed.workspace = session.workspace;
    installed.workbench = new Workbench(session.page);
    await session.load();
    await installed.workbench.ready();
  });

  beforeEach(() => installed.workbench.closeEverything());

  afterEach(async ({ task }) => {
    if (task.result?.state !== 'fail') return;
    const path = join(root, 'out', 'journeys', `${task.name.replace(/\W+/g, '-')}.png`);
    await session?.page.screenshot({ path });
    console.log(`The window at the failure: ${path}`);
  });

  afterAll(() => session?.close());
  return installed;
}
