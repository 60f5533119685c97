import { randomBytes } from 'node:crypto';
import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import type {
  SourceState,
  StepLink,
  ViewerCommand,
  ViewerEvents,
  ViewerSelection,
} from '../engine/viewer-api';
import { viewerPage } from '../exports/viewer-page';
import type { EngineProcess } from './engine-process';
import type { ReadingChoices } from './reading-choices';
import { ShownSource, type Source } from './shown-source';
import { UndoStack, type UndoableEdit } from './undo-stack';
import { createHost, type Host } from './viewer-host';

export interface ViewerServices {
  engine: EngineProcess;
  readingChoices: ReadingChoices;
  /** Where the built viewer is. */
  bundleFolder: vscode.Uri;
  run(command: ViewerCommand, viewer: Viewer): Promise<unknown>;
}

/** One viewer, in a tab or the sidebar. It outlives its page, which VS Code drops when hidden. */
export class Viewer implements vscode.Disposable {
  shown?: ShownSource;
  selection: ViewerSelection = { trace: 0, thresholds: {} };
  history = new UndoStack();
  /** A link that the page has not been there to hear of. */
  unrevealed?: StepLink;
  /** The similarity job under way. */
  embedding?: vscode.CancellationTokenSource;
  events?: BirpcReturn<ViewerEvents, Host>;

  private listener?: vscode.Disposable;

  /** `onEdit` takes each annotation for undoing; without it, `history` does. */
  constructor(
    readonly services: ViewerServices,
    readonly commands: ViewerCommand[],
    readonly onEdit: (edit: UndoableEdit) => void = (edit) => this.history.push(edit),
  ) {}

  get source(): ShownSource {
    if (!this.shown) throw new Error('no traces are open');
    return this.shown;
  }

  show(source: Source): Promise<SourceState> {
    this.shown?.dispose();
    this.embedding?.cancel();
    this.selection = { trace: 0, thresholds: {} };
    this.history = new UndoStack();
    const announce = (state: SourceState) => void this.events?.sourceChanged(state);
    this.shown = new ShownSource(this.services, source, announce);
    announce(this.shown.state);
    return this.shown.finished;
  }

  reveal(link: StepLink): void {
    this.unrevealed = link;
    void this.events?.reveal(link);
  }

  attach(webview: vscode.Webview): void {
    this.detach();
    this.events = createBirpc<ViewerEvents, Host>(createHost(this), {
      post: (message: { e?: unknown }) =>
        // An Error would reach the page as an empty object.
        void webview.postMessage(
          message.e instanceof Error ? { ...message, e: { message: message.e.message } } : message,
        ),
      on: (receive) => (this.listener = webview.onDidReceiveMessage(receive)),
      eventNames: ['sourceChanged', 'similarityProgress', 'reveal'],
    });
    webview.options = { enableScripts: true, localResourceRoots: [this.services.bundleFolder] };
    webview.html = this.html(webview);
  }

  detach(): void {
    this.embedding?.cancel();
    this.listener?.dispose();
    this.events = undefined;
  }

  dispose(): void {
    this.detach();
    this.shown?.dispose();
  }

  private html(webview: vscode.Webview): string {
    const nonce = randomBytes(16).toString('base64');
    const address = (file: string) =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.services.bundleFolder, file)).toString();
    return viewerPage({
      title: 'ThinkScope',
      scriptSource: `'nonce-${nonce}'`,
      styleSource: webview.cspSource,
      head: `<link rel="stylesheet" href="${address('viewer.css')}">`,
      body: `<script nonce="${nonce}" src="${address('viewer.js')}"></script>`,
    });
  }
}
