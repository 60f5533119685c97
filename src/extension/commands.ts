import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ViewerCommand } from '../engine/viewer-api';
import type { ExportChoices, ExportFlow } from './export-flow';
import { parseLink } from './links';
import { answered, pickFile, pickFolder, reportingErrors } from './prompts';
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
      openFolder: async (uri) => places.showFileInTab(await folderFrom(uri)),
      openExample: () => places.showFileInTab(this.example),
      openLink: (link) => this.openLink(link),
      mapFields: () => mapFields(this.current),
      chooseGold: () => chooseGold(this.current),
      undo: () => this.current.history.undo(),
      redo: () => this.current.history.redo(),
      analyzeEditor: () => places.showInSidebar(editorSource()),
      analyzeSelection: () => places.showInSidebar(selectionSource()),
      analyzeClipboard: async () => places.showInSidebar(await clipboardSource()),
      export: (argument) => this.export(argument),
    };
    return vscode.Disposable.from(
      vscode.window.registerUriHandler({
        handleUri: (uri) => void reportingErrors(() => this.openLink(uri.toString())),
      }),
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
      openFolder: async () => show(await sourceFromUri(await folderFrom(undefined))),
      mapFields: () => mapFields(viewer),
      chooseGold: () => chooseGold(viewer),
      openExample: () => show({ path: this.example.fsPath }),
      analyzeClipboard: async () => show(await clipboardSource()),
      openInTab: async () => viewer.shown && places.showInTab(viewer.shown.source),
      export: () => this.exportFlow.run(viewer, {}),
    };
    return reportingErrors(handlers[command]);
  }

  private get current(): Viewer {
    if (!this.places.current) throw new Error('open some traces first');
    return this.places.current;
  }

  private async openLink(given: unknown) {
    const text =
      typeof given === 'string'
        ? given
        : answered(await vscode.window.showInputBox({ title: 'Link to a trace' }));
    const link = parseLink(vscode.Uri.parse(text.trim()));
    const viewer = await this.places.openTab(vscode.Uri.file(link.path));
    const trace = await viewer.services.engine.api.findTrace(
      viewer.source.id,
      link.trace,
      link.key,
    );
    if (trace === null) throw new Error(`${basename(link.path)} has no trace "${link.trace}"`);
    viewer.reveal({ trace, step: link.step });
    return { trace, step: link.step };
  }

  /** A context menu passes a file, and a program its choices. */
  private async export(argument: unknown) {
    const { places } = this;
    if (argument instanceof vscode.Uri || !places.current) {
      await places.openTab(await fileFrom(argument));
    }
    const choices = argument instanceof vscode.Uri ? {} : ((argument ?? {}) as ExportChoices);
    return this.exportFlow.run(this.current, choices);
  }
}

async function fileFrom(argument: unknown): Promise<vscode.Uri> {
  return argument instanceof vscode.Uri ? argument : pickFile('Open traces');
}

async function folderFrom(argument: unknown): Promise<vscode.Uri> {
  return argument instanceof vscode.Uri ? argument : pickFolder('Open a folder of traces');
}

async function mapFields({ services, source: shown, selection }: Viewer): Promise<void> {
  const origin = await services.engine.api.origin(shown.id, selection.trace);
  await services.readingChoices.askForField(shown.source, origin);
  shown.reload();
}

async function chooseGold({ services, source: shown }: Viewer): Promise<void> {
  await services.readingChoices.askForGold(shown.source);
  shown.reload();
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
