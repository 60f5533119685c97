import { isAbsolute, resolve } from 'node:path';
import * as vscode from 'vscode';
import { contributes } from '../../package.json';
import type { OpenRequest } from '../engine/engine-api';

const KEYS = contributes.configuration.flatMap(({ properties }) => Object.keys(properties));

/** The engine's options from the user's settings: `thinkscope.minStep` is `min_step`. */
export function readSettings(): Omit<OpenRequest, 'source'> {
  const settings = vscode.workspace.getConfiguration();
  const options: Record<string, unknown> = {};
  for (const key of KEYS) {
    const value = settings.get(key);
    if (value === null || value === undefined || value === '') continue;
    const name = key
      .replace('thinkscope.', '')
      .replace(/[A-Z]/g, (upper) => `_${upper.toLowerCase()}`);
    options[name] = typeof value === 'string' ? inWorkspace(value) : value;
  }
  const proxy = settings.get<string>('http.proxy') || undefined;
  return { options, proxy, mayEmbed: vscode.workspace.isTrusted };
}

export function onDidChangeSettings(listener: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidGrantWorkspaceTrust(listener),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (['thinkscope', 'http.proxy'].some((key) => change.affectsConfiguration(key))) listener();
    }),
  );
}

/** A folder written as `./models/x` is relative to the workspace. */
function inWorkspace(value: string): string {
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return root && !isAbsolute(value) && /^\.\.?[\\/]/.test(value) ? resolve(root, value) : value;
}
