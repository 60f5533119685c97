import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { SourceState } from '../../src/engine/viewer-api';
import { jsonLines, parseJsonLines, tripTrace } from './sample-traces';

export let folder: string;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'thinkscope-'));
});

afterEach(async () => {
  // Reverting first keeps an unsaved editor from asking what to do.
  while (vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => tab.isDirty))) {
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
});

export function command<Result = SourceState>(name: string, argument?: unknown) {
  return vscode.commands.executeCommand<Result>(`thinkscope.${name}`, argument);
}

export async function saveFile(name: string, content: string | Uint8Array): Promise<vscode.Uri> {
  await writeFile(join(folder, name), content);
  return vscode.Uri.file(join(folder, name));
}

/** The editor that shows the active tab, if it is a custom one. */
export function activeViewType(): string | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputCustom ? input.viewType : undefined;
}

/** Repeats an assertion until it holds, for what VS Code does in its own time. */
export async function eventually(check: () => unknown): Promise<void> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

/** What the viewer in view holds, read back through an export. */
export async function shownTraces(scope = 'all'): Promise<Record<string, unknown>[]> {
  const out = await mkdtemp(join(folder, 'export-'));
  await command('export', { kind: 'annotated', scope, folder: out });
  return parseJsonLines(await readFile(join(out, 'traces.thinkscope.jsonl'), 'utf8'));
}

export function saveTrips(...ids: string[]): Promise<vscode.Uri> {
  return saveFile('trips.jsonl', jsonLines(...ids.map(tripTrace)));
}
