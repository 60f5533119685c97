import { randomBytes } from 'node:crypto';
import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import type {
  SourceState,
  ViewerCommand,
  ViewerEvents,
  ViewerHost,
  ViewerSelection,
} from '../engine/viewer-api';
import { viewerPage } from '../exports/viewer-page';
import type { EngineProcess } from './engine-process';
import { ShownSource, type Source } from './shown-source';

export interface ViewerServices {
  engine: EngineProcess;
  /** Where the built viewer is. */
  bundleFolder: vscode.Uri;
  run(command: ViewerCommand, viewer: Viewer): Promise<unknown>;
}

/** One viewer, in a tab or the sidebar. It outlives its page, which VS Code drops when hidden. */
export class Viewer implements vscode.Disposable {
  shown?: ShownSource;
  selection: ViewerSelection = { trace: 0, thresholds: {} };

  private page?: { events: BirpcReturn<ViewerEvents, ViewerHost>; listener?: vscode.Disposable };
  private embedding?: vscode.CancellationTokenSource;

  constructor(
    private readonly services: ViewerServices,
    private readonly commands: ViewerCommand[],
  ) {}

  show(source: Source): Promise<SourceState> {
    this.shown?.dispose();
    this.embedding?.cancel();
    this.selection = { trace: 0, thresholds: {} };
    const announce = (state: SourceState) => void this.page?.events.sourceChanged(state);
    this.shown = new ShownSource(this.services.engine, source, announce);
    announce(this.shown.state);
    return this.shown.finished;
  }

  attach(webview: vscode.Webview): void {
    this.detach();
    let listener: vscode.Disposable | undefined;
    const events = createBirpc<ViewerEvents, ViewerHost>(this.host(), {
      post: (message: { e?: unknown }) =>
        // An Error would reach the page as an empty object.
        void webview.postMessage(
          message.e instanceof Error ? { ...message, e: { message: message.e.message } } : message,
        ),
      on: (receive) => (listener = webview.onDidReceiveMessage(receive)),
      eventNames: ['sourceChanged', 'similarityProgress'],
    });
    this.page = { events, listener };
    webview.options = { enableScripts: true, localResourceRoots: [this.services.bundleFolder] };
    webview.html = this.html(webview);
  }

  detach(): void {
    this.embedding?.cancel();
    this.page?.listener?.dispose();
    this.page = undefined;
  }

  dispose(): void {
    this.detach();
    this.shown?.dispose();
  }

  private host(): ViewerHost {
    const { engine } = this.services;
    const source = () => {
      if (!this.shown) throw new Error('no traces are open');
      return this.shown.id;
    };
    return {
      ready: () => Promise.resolve({ source: this.shown?.state ?? null, commands: this.commands }),
      rows: (start, thresholds) => engine.api.rows(source(), start, thresholds),
      trace: (index) => engine.api.trace(source(), index),
      similarity: (index) => {
        this.embedding?.cancel();
        this.embedding = new vscode.CancellationTokenSource();
        return engine.runJob(
          (job) => engine.api.similarity(job, source(), index),
          (progress) => void this.page?.events.similarityProgress(progress),
          this.embedding.token,
        );
      },
      select: (selection) => {
        this.selection = selection;
        return Promise.resolve();
      },
      run: async (command) => {
        if (this.commands.includes(command)) await this.services.run(command, this);
      },
    };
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
