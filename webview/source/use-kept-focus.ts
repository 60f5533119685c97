import { useLayoutEffect } from 'preact/hooks';

/** When a change of view takes the focused element away, the keyboard goes on in the new view. */
export function useKeptFocus(shown: unknown[]): void {
  const focusedBefore = document.activeElement;
  useLayoutEffect(() => {
    if (focusedBefore?.isConnected !== false || !document.hasFocus()) return;
    const find = (selector: string) => document.querySelector<HTMLElement>(selector);
    (find('.source [data-focus-first]') ?? find('.view-tabs [aria-current=page]'))?.focus();
  }, shown);
}
