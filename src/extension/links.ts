import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { name, publisher } from '../../package.json';

export interface Link {
  path: string;
  /** The trace's id. */
  trace: string;
  /** Where the trace was when the link was made, which finds it without reading the whole file. */
  key: number | null;
  step: number | null;
}

/** The file is named relative to its workspace, so that a colleague's copy opens too. */
export function formatLink({ path, trace, key, step }: Link): string {
  const file = vscode.workspace.asRelativePath(path, false);
  const query = Object.entries({ file, trace, step, key })
    .filter(([, value]) => value !== null)
    // VS Code decodes a query once before it is split, so what would split it is encoded twice.
    .map(([field, value]) => `${field}=${String(value).replace(/[%&+=#]/g, encodeURIComponent)}`);
  return `${vscode.env.uriScheme}://${publisher}.${name}/open?${encodeURI(query.join('&'))}`;
}

export function parseLink(uri: vscode.Uri): Link {
  const query = new URLSearchParams(uri.query);
  const [file, trace] = [query.get('file'), query.get('trace')];
  if (uri.path !== '/open' || !file || trace === null)
    throw new Error('that is not a link to a trace');

  const roots = vscode.workspace.workspaceFolders?.map((folder) => folder.uri.fsPath) ?? [];
  const path = [...roots, '/']
    .map((root) => resolve(root, file))
    .find((found) => existsSync(found));
  if (!path) throw new Error(`the link's file, ${file}, is not in this workspace`);
  const count = (field: string) =>
    /^\d+$/.test(query.get(field) ?? '') ? Number(query.get(field)) : null;
  return { path, trace, key: count('key'), step: count('step') };
}
