import * as vscode from 'vscode';
import type { UndoableEdit } from './undo-stack';

export const TRACE_EDITOR = 'thinkscope.viewer';

type FillTab = (
  uri: vscode.Uri,
  panel: vscode.WebviewPanel,
  onEdit: (edit: UndoableEdit) => void,
) => Promise<void>;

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
      // VS Code marks the tab unsaved after each edit, undo and redo.
      const markSaved = () => void setTimeout(() => void vscode.workspace.save(document.uri));
      return fillTab(document.uri, panel, (edit) => {
        edited.fire({
          document,
          label: edit.label,
          undo: () => edit.undo().finally(markSaved),
          redo: () => edit.redo().finally(markSaved),
        });
        markSaved();
      });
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
