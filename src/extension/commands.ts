import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ViewerCommand } from '../engine/viewer-api';
import type { ExportChoices, ExportFlow } from './export-flow';
import { inert } from './inert-text';
import { sourceFromUri, type Source } from './shown-source';
import type { Viewer } from './viewer';
import type { ViewerPlaces } from './viewer-places';

/** Files open in a tab. Text from an editor or the clipboard opens in the sidebar, beside it. */
export class Commands {
  constructor(
    private readonly places: ViewerPlaces,
    private readonly exportFlow: ExportFlow,
    private readonly example: vscode.Uri,
  ) {}

  register(): vscode.Disposable {
    const { places } = this;
    const handlers: Record<string, (argument?: unknown) => Promise<unknown>> = {
      openFile: async (uri) => places.showFileInTab(await fileFrom(uri)),
      openInSidebar: async (uri) => places.showInSidebar(await sourceFromUri(await fileFrom(uri))),
      openExample: () => places.showFileInTab(this.example),
      analyzeEditor: () => places.showInSidebar(editorSource()),
      analyzeSelection: () => places.showInSidebar(selectionSource()),
      analyzeClipboard: async () => places.showInSidebar(await clipboardSource()),
      export: (argument) => this.export(argument),
    };
    return vscode.Disposable.from(
      ...Object.entries(handlers).map(([name, handler]) =>
        vscode.commands.registerCommand(`thinkscope.${name}`, (argument?: unknown) =>
          reportingErrors(() => handler(argument)),
        ),
      ),
    );
  }

  /** A viewer's own buttons act on that viewer. */
  runFor(command: ViewerCommand, viewer: Viewer): Promise<unknown> {
    const { places } = this;
    const show = (source: Source) =>
      viewer === places.sidebar ? places.showInSidebar(source) : places.showInTab(source);
    const handlers: Record<ViewerCommand, () => Promise<unknown>> = {
      openFile: async () => show(await sourceFromUri(await fileFrom(undefined))),
      openExample: () => show({ path: this.example.fsPath }),
      analyzeClipboard: async () => show(await clipboardSource()),
      openInTab: async () => viewer.shown && places.showInTab(viewer.shown.source),
      export: () => this.exportFlow.run(viewer, {}),
    };
    return reportingErrors(handlers[command]);
  }

  /** A context menu passes a file, and a program its choices. */
  private async export(argument: unknown) {
    const { places } = this;
    if (argument instanceof vscode.Uri || !places.current) {
      await places.showFileInTab(await fileFrom(argument));
    }
    const choices = argument instanceof vscode.Uri ? {} : ((argument ?? {}) as ExportChoices);
    return places.current && this.exportFlow.run(places.current, choices);
  }
}

async function reportingErrors(action: () => Promise<unknown>): Promise<unknown> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) {
      void vscode.window.showErrorMessage(inert(`ThinkScope: ${(error as Error).message}`));
    }
    return undefined;
  }
}

async function fileFrom(argument: unknown): Promise<vscode.Uri> {
  if (argument instanceof vscode.Uri) return argument;
  const [picked] =
    (await vscode.window.showOpenDialog({
      title: 'Open traces',
      filters: { Traces: ['jsonl', 'ndjson', 'json', 'gz', 'txt', 'md'], 'All files': ['*'] },
    })) ?? [];
  if (!picked) throw new vscode.CancellationError();
  return picked;
}

function editorSource(): Source {
  const document = vscode.window.activeTextEditor?.document;
  if (document && (document.isDirty || document.uri.scheme !== 'file')) {
    return { name: basename(document.fileName), text: document.getText() };
  }
  // The tab still names a file that is too large or too binary to be a text document.
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input as
    { uri?: vscode.Uri } | undefined;
  const uri = document?.uri ?? input?.uri;
  if (uri?.scheme !== 'file') throw new Error('open a file of traces in an editor first');
  return { path: uri.fsPath };
}

function selectionSource(): Source {
  const editor = vscode.window.activeTextEditor;
  const selections = editor?.selections.toSorted((a, b) => a.start.compareTo(b.start)) ?? [];
  const text = selections.map((range) => editor?.document.getText(range)).join('\n\n');
  if (!text.trim()) throw new Error('select the text of a trace first');
  return { name: 'Selection', text };
}

async function clipboardSource(): Promise<Source> {
  const text = await vscode.env.clipboard.readText();
  if (!text.trim()) throw new Error('the clipboard holds no text');
  return { name: 'Clipboard', text };
}
