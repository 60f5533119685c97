import * as vscode from 'vscode';
import type { SourceState, ViewerCommand } from '../engine/viewer-api';
import { sourceFromUri, type Source } from './shown-source';
import { registerTraceEditor, TRACE_EDITOR } from './trace-editor';
import { Viewer, type ViewerServices } from './viewer';

const TEXT_TAB = 'thinkscope.text';
const SIDEBAR = 'thinkscope.sidebar';

const TAB_COMMANDS: ViewerCommand[] = ['openFile', 'mapFields', 'chooseGold', 'export'];
const SIDEBAR_COMMANDS: ViewerCommand[] = [
  ...TAB_COMMANDS,
  'openFolder',
  'openExample',
  'analyzeClipboard',
  'openInTab',
];

/** Puts viewers in editor tabs and the sidebar, and knows which one the user is looking at. */
export class ViewerPlaces implements vscode.Disposable {
  readonly sidebar: Viewer;
  private readonly tabs = new Map<vscode.WebviewPanel, { viewer: Viewer; uri?: string }>();
  private readonly registrations: vscode.Disposable;

  constructor(private readonly services: ViewerServices) {
    this.sidebar = new Viewer(services, SIDEBAR_COMMANDS);
    this.registrations = vscode.Disposable.from(
      this.sidebar,
      vscode.window.registerWebviewViewProvider(SIDEBAR, {
        resolveWebviewView: (view) => {
          this.sidebar.attach(view.webview);
          view.onDidDispose(() => this.sidebar.detach());
        },
      }),
      registerTraceEditor(async (uri, panel, onEdit) => {
        const viewer = new Viewer(services, TAB_COMMANDS, onEdit);
        void this.fillTab(panel, viewer, await sourceFromUri(uri), uri);
      }),
    );
  }

  /** The active tab's viewer, else the sidebar's, else that of any tab, visible ones first. */
  get current(): Viewer | undefined {
    const tabs = [...this.tabs];
    const inTab = (test: (panel: vscode.WebviewPanel) => boolean) =>
      tabs.findLast(([panel]) => test(panel))?.[1].viewer;
    const inSidebar = this.sidebar.shown && this.sidebar;
    return (
      inTab(({ active }) => active) ??
      inSidebar ??
      inTab(({ visible }) => visible) ??
      inTab(() => true)
    );
  }

  async showInSidebar(source: Source): Promise<SourceState> {
    const finished = this.sidebar.show(source);
    await vscode.commands.executeCommand(`${SIDEBAR}.focus`);
    return finished;
  }

  /** Resolves as soon as the tab is there. */
  async openTab(uri: vscode.Uri): Promise<Viewer> {
    await vscode.commands.executeCommand('vscode.openWith', uri, TRACE_EDITOR, { preview: false });
    const viewer = [...this.tabs.values()].find((tab) => tab.uri === uri.toString())?.viewer;
    if (!viewer) throw new Error(`${uri.fsPath} could not be opened`);
    viewer.source.retry();
    return viewer;
  }

  async showFileInTab(uri: vscode.Uri): Promise<SourceState> {
    return (await this.openTab(uri)).source.finished;
  }

  showInTab(source: Source): Promise<SourceState> {
    if ('path' in source) return this.showFileInTab(vscode.Uri.file(source.path));
    const panel = vscode.window.createWebviewPanel(TEXT_TAB, source.name, vscode.ViewColumn.Active);
    return this.fillTab(panel, new Viewer(this.services, TAB_COMMANDS), source);
  }

  dispose(): void {
    for (const { viewer } of this.tabs.values()) viewer.dispose();
    this.registrations.dispose();
  }

  private fillTab(panel: vscode.WebviewPanel, viewer: Viewer, source: Source, uri?: vscode.Uri) {
    this.tabs.set(panel, { viewer, uri: uri?.toString() });
    panel.onDidDispose(() => {
      this.tabs.delete(panel);
      viewer.dispose();
    });
    viewer.attach(panel.webview);
    return viewer.show(source);
  }
}
