import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import * as vscode from 'vscode';
import type { ExportKind, ExportRequest, Id } from '../engine/engine-api';
import type { Written } from '../exports/output-folder';
import { counted } from '../trace/wording';
import type { EngineProcess } from './engine-process';
import type { ExportPreview } from './export-preview';
import { answered, inert, pick } from './prompts';
import { folderBeside, type ShownSource, type Source } from './shown-source';
import type { Viewer } from './viewer';

/** A program that gives `kind`, `scope` and `folder` is asked nothing. */
export interface ExportChoices {
  kind?: string;
  scope?: 'trace' | 'all';
  folder?: string;
  unverified?: boolean;
}

/** Asks what to export and where, then has the engine write it. Cancelling throws. */
export class ExportFlow {
  constructor(
    private readonly engine: EngineProcess,
    private readonly preview: ExportPreview,
  ) {}

  async run({ shown, selection }: Viewer, given: ExportChoices): Promise<Written | undefined> {
    if (!shown) throw new Error('open some traces first');
    const { api } = this.engine;
    const kind = await this.chooseKind(given.kind);
    const scope = given.scope ?? (await chooseScope(shown));
    const request: ExportRequest = {
      source: shown.id,
      kind: kind.kind,
      trace: scope === 'trace' ? selection.trace : undefined,
      thresholds: selection.thresholds,
      options: {},
    };
    const interactive = given.folder === undefined;
    if (kind.acceptsUnverified) {
      request.options.unverified =
        given.unverified ?? (interactive && (await this.askUnverified(request)));
    }
    if (kind.reviewed && interactive && !(await this.review(kind, request))) return undefined;

    const folder = given.folder ?? (await chooseFolder(shown.source, kind));
    const written = await this.withProgress(`Exporting ${kind.title}`, (job) =>
      api.writeExport(job, request, folder),
    );
    if (interactive) void announce(written, folder);
    return written;
  }

  private async chooseKind(given?: string): Promise<ExportKind> {
    const kinds = await this.engine.api.exportKinds();
    if (given !== undefined) {
      const found = kinds.find(({ kind }) => kind === given);
      if (!found) throw new Error(`there is no export called "${given}"`);
      return found;
    }
    const items = kinds.map((value) => ({ label: value.title, detail: value.description, value }));
    return (await pick('Export', items)).value;
  }

  private async askUnverified(request: ExportRequest): Promise<boolean> {
    const count = await this.withProgress('Looking for gold answers', () =>
      this.engine.api.countWithoutGold(request),
    );
    if (count === 0) return false;
    const items = [
      { label: 'Leave them out', value: false },
      {
        label: "Use each trace's own answer",
        detail: 'Their records are marked unverified',
        value: true,
      },
    ];
    const title = `No gold answer for ${counted(count, 'trace')}`;
    return (await pick(title, items)).value;
  }

  /** Shows the records and asks whether to write them. With none, the preview stays to say why. */
  private async review(kind: ExportKind, request: ExportRequest): Promise<boolean> {
    const { headline, records, text } = await this.withProgress(`Preparing ${kind.title}`, (job) =>
      this.engine.api.previewExport(job, request),
    );
    const close = await this.preview.show(kind.title, text);
    if (records === 0) {
      void vscode.window.showWarningMessage(inert(headline));
      return false;
    }
    // Not modal, so that the preview can be scrolled.
    const choice = await vscode.window.showInformationMessage(inert(headline), 'Write…', 'Cancel');
    await close();
    return choice === 'Write…';
  }

  private async withProgress<T>(title: string, start: (job: Id) => Promise<T>): Promise<T> {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, (bar, token) => {
      let reported = 0;
      const finished = this.engine.runJob(
        start,
        ({ message, share = reported }) => {
          bar.report({ message, increment: 100 * (share - reported) });
          reported = share;
        },
        token,
      );
      return Promise.race([finished, cancelled(token)]);
    });
  }
}

async function chooseScope({ state }: ShownSource): Promise<'trace' | 'all'> {
  if (state.done && state.traces <= 1) return 'all';
  const items = [
    {
      label: 'All traces',
      description: state.done ? `${state.traces}` : '',
      value: 'all' as const,
    },
    { label: 'This trace', description: 'the one on screen', value: 'trace' as const },
  ];
  return (await pick('Export which traces?', items)).value;
}

/** Suggests a folder beside the file. */
async function chooseFolder(source: Source, { kind }: ExportKind): Promise<string> {
  const parent = folderBeside(source);
  const stem =
    'path' in source
      ? basename(source.path).replace(/(?:\.(?:thinkscope|\w{1,7}))+$/, '')
      : 'trace';
  const typed = await vscode.window.showInputBox({
    title: 'Export to folder',
    prompt: 'The folder is created if it does not exist',
    value: join(parent, `${stem}-${kind}`),
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? null : 'Name a folder'),
  });
  return resolve(
    parent,
    answered(typed)
      .trim()
      .replace(/^~(?=$|[\\/])/, homedir()),
  );
}

async function announce({ headline, details, files }: Written, folder: string): Promise<void> {
  const [first] = files;
  const text = [headline, ...details.slice(-2), ...(first ? [`Saved in ${folder}`] : [])].join(
    '. ',
  );
  const choice = await vscode.window.showInformationMessage(
    inert(text),
    ...(first ? ['Open'] : []),
  );
  if (!choice || !first) return;
  const uri = vscode.Uri.file(first);
  // A browser can show a report only when it is on the user's own machine.
  if (first.endsWith('.html') && !vscode.env.remoteName) await vscode.env.openExternal(uri);
  else await vscode.commands.executeCommand('vscode.open', uri);
}

function cancelled(token: vscode.CancellationToken): Promise<never> {
  return new Promise((_, reject) => {
    token.onCancellationRequested(() => reject(new vscode.CancellationError()));
  });
}
