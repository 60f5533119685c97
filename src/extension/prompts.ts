import * as vscode from 'vscode';

/** A prompt that the user dismissed ends the command quietly. */
export function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

/** It stays open when a webview takes the focus back, as it does after one of its buttons. */
export async function pick<T extends vscode.QuickPickItem>(title: string, items: T[]): Promise<T> {
  const options = { title, ignoreFocusOut: true, matchOnDetail: true };
  return answered(await vscode.window.showQuickPick(items, options));
}

export async function pickFile(title: string): Promise<vscode.Uri> {
  return answered((await vscode.window.showOpenDialog({ title }))?.[0]);
}

export async function pickFolder(title: string): Promise<vscode.Uri> {
  const options = { title, canSelectFiles: false, canSelectFolders: true };
  return answered((await vscode.window.showOpenDialog(options))?.[0]);
}

/** Notifications turn `[text](command:…)` into a link, which a file's name or a trace could spell. */
export function inert(text: string): string {
  return text.replaceAll('](', '] (');
}

export async function reportingErrors(action: () => Promise<unknown>): Promise<unknown> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) {
      void vscode.window.showErrorMessage(inert(`ThinkScope: ${(error as Error).message}`));
    }
    return undefined;
  }
}
