import { commands, Uri } from 'vscode';

/** Filled in when the extension is written. */
declare const FILE_TO_OPEN: string;

export async function activate(): Promise<void> {
  await commands.executeCommand('thinkscope.openFile', Uri.file(FILE_TO_OPEN));
}
