import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

const WIDTH = 260;
const EDGE = 6;

interface Props {
  label: string;
  /** The button's class and contents. */
  class: string;
  button: ComponentChildren;
  children: (close: () => void) => ComponentChildren;
}

/** A button and the panel that it opens. The browser closes it on Escape or a click elsewhere. */
export function Popover({ label, class: className, button, children }: Props) {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<Record<string, string> | null>(null);

  function placeBelowButton() {
    const { left = 0, bottom = 0 } = opener.current?.getBoundingClientRect() ?? {};
    return {
      width: `min(${WIDTH}px, 100vw - ${2 * EDGE}px)`,
      left: `max(${EDGE}px, min(${left}px, 100vw - ${WIDTH + EDGE}px))`,
      top: `${bottom + 2}px`,
      maxHeight: `min(440px, 100vh - ${bottom + 2 + EDGE}px)`,
    };
  }
  useLayoutEffect(() => {
    if (place) panel.current?.querySelector<HTMLElement>('input, button')?.focus();
  }, [place]);

  function moveFocus(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const controls = [...(panel.current?.querySelectorAll<HTMLElement>('input, button') ?? [])];
    if (!step || (event.target as HTMLInputElement).type === 'number') return;
    event.preventDefault();
    controls.at((controls.indexOf(event.target as HTMLElement) + step) % controls.length)?.focus();
  }

  return (
    <>
      <button ref={opener} class={className} title={label} aria-label={label} popovertarget={id}>
        {button}
      </button>
      <div
        ref={panel}
        id={id}
        class="popover"
        popover="auto"
        role="dialog"
        aria-label={label}
        style={place ?? { visibility: 'hidden' }}
        onToggle={({ newState }) => setPlace(newState === 'open' ? placeBelowButton() : null)}
        onKeyDown={moveFocus}
      >
        {place && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}
