import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, sep } from 'node:path';
import * as vscode from 'vscode';
import { contributes } from '../../package.json';
import type { Id, OpenRequest } from '../engine/engine-api';
import type { SourceState } from '../engine/viewer-api';
import type { ReadOptions } from '../formats/options';
import { onDidChangeSettings, readSettings } from './settings';
import type { ViewerServices } from './viewer';

/** Text has no path to remember its field mapping by, so it carries it. */
export type Source = OpenRequest['source'] & { reading?: ReadOptions };

const TRACE_FILES = contributes.customEditors[0]?.selector[0]?.filenamePattern;

/** A writer often saves in several bursts. */
const RELOAD_DELAY_MS = 500;

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

export async function sourceFromUri(uri: vscode.Uri): Promise<Source> {
  if (uri.scheme === 'file') return { path: uri.fsPath };
  const document = await vscode.workspace.openTextDocument(uri);
  return { name: basename(uri.path), text: document.getText() };
}

/** Where to suggest saving what is made from a source. */
export function folderBeside(source: Source): string {
  if ('path' in source) return dirname(source.path);
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
}

/** A source that is open in the engine, and read again when it, the settings or the engine change. */
export class ShownSource implements vscode.Disposable {
  id!: Id;
  state!: SourceState;
  /** Resolves when the current reading ends. */
  finished!: Promise<SourceState>;

  private readonly subscriptions: vscode.Disposable[];
  private reloadTimer?: NodeJS.Timeout;
  /** Set when the engine died while reading this source: reading it again might kill it again. */
  private failed = false;

  constructor(
    private readonly services: Pick<ViewerServices, 'engine' | 'readingChoices'>,
    readonly source: Source,
    private readonly onChange: (state: SourceState) => void,
  ) {
    this.subscriptions = [
      onDidChangeSettings(() => this.reload()),
      services.engine.onDidStop(() => this.state.done && !this.failed && this.reload()),
    ];
    if ('path' in source) this.subscriptions.push(this.watch(source.path));
    this.read();
  }

  /** Tries again after the engine died on this source. */
  retry(): void {
    if (this.failed) this.reload();
  }

  dispose(): void {
    clearTimeout(this.reloadTimer);
    this.services.engine.closeSource(this.id);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  reload(): void {
    this.services.engine.closeSource(this.id);
    this.read();
    this.onChange(this.state);
  }

  private read(): void {
    const { source } = this;
    const { engine, readingChoices } = this.services;
    const update = (state: SourceState) => this.onChange((this.state = state));
    const id = (this.id = engine.addSource(update));
    const name = 'path' in source ? basename(source.path) : source.name;
    const empty: SourceState = {
      ...{ generation: id, name, done: false, paused: false, problems: [] },
      ...{ records: 0, scored: 0, traces: 0, revision: 0, annotationRevision: 0 },
    };
    this.state = empty;
    this.failed = false;

    const settings = readSettings();
    const options = { ...settings.options, ...readingChoices.of(source) };
    this.finished = engine.api.open(id, { source, ...settings, options }).catch((error: Error) => {
      const message = `${error.message}. Open the traces again to retry.`;
      const state = { ...empty, done: true, problems: [{ line: null, message }] };
      if (this.id === id) {
        this.failed = true;
        update(state);
      }
      return state;
    });
  }

  private watch(path: string): vscode.Disposable {
    const isTree = isFolder(path);
    const watcherOf = (base: string, pattern: string) =>
      vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.file(base), pattern),
      );
    const reloadSoon = ({ fsPath }: vscode.Uri) => {
      // An export is put together in a hidden folder.
      const matters = isTree ? !fsPath.slice(path.length).includes(`${sep}.`) : fsPath === path;
      if (!matters) return;
      clearTimeout(this.reloadTimer);
      this.reloadTimer = setTimeout(() => this.reload(), RELOAD_DELAY_MS);
    };
    // A file's name may hold glob characters, so its whole folder is watched.
    const files = isTree ? watcherOf(path, `**/${TRACE_FILES}`) : watcherOf(dirname(path), '*');
    files.onDidChange(reloadSoon);
    files.onDidCreate(reloadSoon);
    files.onDidDelete(reloadSoon);
    if (!isTree) return files;

    // A folder that comes or goes is one event, with none for its files.
    const entries = watcherOf(path, '**/*');
    entries.onDidCreate((uri) => isFolder(uri.fsPath) && reloadSoon(uri));
    entries.onDidDelete(reloadSoon);
    return vscode.Disposable.from(files, entries);
  }
}
