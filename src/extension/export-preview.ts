import * as vscode from 'vscode';

const SCHEME = 'thinkscope-preview';

/** Shows an export's records in a read-only editor, where they stay text. */
export class ExportPreview implements vscode.Disposable {
  private text = '';
  private shown = 0;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: () => this.text,
  });

  /** Returns what closes the preview. */
  async show(title: string, text: string): Promise<() => Thenable<unknown>> {
    this.text = text;
    // A new address each time, because VS Code caches a document by its address.
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path: `${title} preview`,
      query: `${++this.shown}`,
    });
    await vscode.window.showTextDocument(uri, { preview: false });

    const isPreview = ({ input }: vscode.Tab) =>
      input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
    const { tabGroups } = vscode.window;
    return () => tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs).filter(isPreview));
  }

  dispose(): void {
    this.registration.dispose();
  }
}
