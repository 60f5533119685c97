import * as vscode from 'vscode';
import { Commands } from './commands';
import { EngineProcess } from './engine-process';
import { ExportFlow } from './export-flow';
import { ExportPreview } from './export-preview';
import { ReadingChoices } from './reading-choices';
import { ViewerPlaces } from './viewer-places';

export function activate(context: vscode.ExtensionContext): void {
  const { extensionUri, globalState, subscriptions } = context;
  const bundleFolder = vscode.Uri.joinPath(extensionUri, 'dist');
  const example = vscode.Uri.joinPath(extensionUri, 'media/examples/examples.thinkscope.jsonl');

  const log = vscode.window.createOutputChannel('ThinkScope', { log: true });
  const engine = new EngineProcess(vscode.Uri.joinPath(bundleFolder, 'engine.js').fsPath, log);
  const preview = new ExportPreview();
  const places = new ViewerPlaces({
    engine,
    readingChoices: new ReadingChoices(globalState),
    bundleFolder,
    run: (command, viewer) => commands.runFor(command, viewer),
  });
  const commands: Commands = new Commands(places, new ExportFlow(engine, preview), example);
  subscriptions.push(commands.register(), places, preview, engine, log);
}
