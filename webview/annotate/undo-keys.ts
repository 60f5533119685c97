import type { EditingHost } from '../../src/engine/viewer-api';

export const TEXT_BOX = 'textarea, input:not([type=range], [type=checkbox], [type=radio])';

let sidebarHost: EditingHost | undefined;

/** No keybinding can tell that a sidebar's page has the focus, so the page passes the keys on. */
export function sendUndoKeysTo(editing: EditingHost): void {
  sidebarHost = editing;
}

// VS Code takes these keys from a page, even from its text boxes, unless they are stopped here.
document.addEventListener('keydown', (event) => {
  const key = (
    /^[a-z]$/i.test(event.key) ? event.key : event.code.replace('Key', '')
  ).toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  const direction = key === 'y' || event.shiftKey ? 'redo' : 'undo';
  if (document.activeElement?.matches(TEXT_BOX)) document.execCommand(direction);
  else if (sidebarHost) void sidebarHost.history(direction);
  else return;
  event.preventDefault();
  event.stopPropagation();
});
