export interface UndoableEdit {
  label: string;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

/** For the sidebar and tabs of plain text: VS Code keeps undo stacks only for documents. */
export class UndoStack {
  private readonly done: UndoableEdit[] = [];
  private undone: UndoableEdit[] = [];

  push(edit: UndoableEdit): void {
    this.done.push(edit);
    this.undone = [];
  }

  async undo(): Promise<void> {
    const edit = this.done.pop();
    if (edit) this.undone.push(edit);
    await edit?.undo();
  }

  async redo(): Promise<void> {
    const edit = this.undone.pop();
    if (edit) this.done.push(edit);
    await edit?.redo();
  }
}
