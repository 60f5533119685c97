import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { actionOf, type Action } from './actions';
import { TEXT_BOX } from './undo-keys';

/** Outside every pane, as in the list of traces, keys go to the pane on screen if it is alone. */
function isAddressed(pane: HTMLElement, target: Element): boolean {
  // A menu keeps its letters, which choose among its entries.
  if (target.matches('select:not(.review *)')) return false;
  const shown = [...document.querySelectorAll('.trace-pane')].filter((one) => one.clientHeight > 0);
  return pane.contains(target) || (shown.length === 1 && shown[0] === pane);
}

/** Listens for the keys of the `offered` actions, and for Esc, that are meant for a pane. */
export function useKeys(
  pane: RefObject<HTMLElement | null>,
  offered: Action[],
  onAction: (action: Action) => void,
  onEscape: () => void,
): void {
  useLayoutEffect(() => {
    if (offered.length === 0) return;
    const onKeyDown = (event: KeyboardEvent) => {
      const { target } = event;
      if (!(target instanceof Element) || !pane.current || event.defaultPrevented) return;
      if (target.matches(TEXT_BOX)) return;
      if (event.key === 'Escape') return onEscape();
      const action = actionOf(event);
      if (!action || !offered.includes(action) || !isAddressed(pane.current, target)) return;
      event.preventDefault();
      onAction(action);
    };
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  });
}
