import * as vscode from 'vscode';
import { reportingErrors } from './prompts';
import type { UndoableEdit } from './undo-stack';

export const TRACE_EDITOR = 'thinkscope.viewer';

type FillTab = (
  uri: vscode.Uri,
  panel: vscode.WebviewPanel,
  onEdit: (edit: UndoableEdit) => void,
) => Promise<void>;

function isViewer({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputCustom && input.viewType === TRACE_EDITOR;
}

/**
 * Takes away the unsaved mark that VS Code gives a tab after each edit, undo and redo. Saving by
 * name writes every editor of the file, even a clean one, so with another open only the active tab
 * can be saved.
 */
async function markSaved(uri: vscode.Uri): Promise<void> {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const tabs = all
    .flatMap((group) => group.tabs)
    .filter(({ input }) => {
      const shown = input as { uri?: vscode.Uri; modified?: vscode.Uri } | undefined;
      return (shown?.uri ?? shown?.modified)?.toString() === uri.toString();
    });
  if (!tabs.some((tab) => isViewer(tab) && tab.isDirty)) return;
  if (tabs.every(isViewer)) await vscode.workspace.save(uri);
  else if (tabs.some((tab) => isViewer(tab) && tab === activeTabGroup.activeTab))
    await vscode.commands.executeCommand('workbench.action.files.save');
}

/**
 * A custom editor, because VS Code hides text documents over 50 MB from extensions. It is editable
 * only so that annotations go on VS Code's undo stack: each is already in its sidecar, so saving
 * writes nothing, and the file itself is never touched.
 */
export function registerTraceEditor(fillTab: FillTab): vscode.Disposable {
  const edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent>();
  const nothing = () => Promise.resolve();

  const provider: vscode.CustomEditorProvider = {
    onDidChangeCustomDocument: edited.event,
    openCustomDocument: (uri) => ({ uri, dispose() {} }),
    resolveCustomEditor(document, panel) {
      const keepClean = () => void markSaved(document.uri);
      const watching = vscode.window.tabGroups.onDidChangeTabs(keepClean);
      panel.onDidDispose(() => void watching.dispose());
      keepClean();
      return fillTab(document.uri, panel, (edit) =>
        // Not awaited: VS Code refuses an undo while the one before is running.
        edited.fire({
          document,
          label: edit.label,
          undo: () => void reportingErrors(() => edit.undo()),
          redo: () => void reportingErrors(() => edit.redo()),
        }),
      );
    },
    saveCustomDocument: nothing,
    revertCustomDocument: nothing,
    saveCustomDocumentAs: () =>
      Promise.reject(
        new Error('annotations are saved as you make them; use "ThinkScope: Export" for a copy'),
      ),
    backupCustomDocument: (_, { destination }) =>
      Promise.resolve({ id: destination.toString(), delete() {} }),
  };
  return vscode.Disposable.from(
    edited,
    vscode.window.registerCustomEditorProvider(TRACE_EDITOR, provider),
  );
}
