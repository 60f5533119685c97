import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  note: string;
  /** Called once, with the text to keep. */
  onClose: (note: string) => void;
}

/** Leaving the box saves it, so that only Esc can lose what was typed. */
export function NoteBox({ note, onClose }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const opener = useRef(document.activeElement);
  const isClosed = useRef(false);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.value = note;
    box.current.focus();
  }, []);

  const close = (text: string) => {
    if (!isClosed.current) onClose(text);
    isClosed.current = true;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const saves = event.key === 'Enter' && !event.shiftKey;
    if (event.isComposing || !(saves || event.key === 'Escape')) return;
    event.preventDefault();
    close(saves ? (box.current?.value.trim() ?? note) : note);
    if (opener.current instanceof HTMLElement) opener.current.focus();
  };
  return (
    <div class="note-box">
      <textarea
        ref={box}
        rows={3}
        aria-label="Your note"
        onKeyDown={onKeyDown}
        onBlur={({ currentTarget }) => close(currentTarget.value.trim())}
      />
      <p class="muted">Enter saves, Shift+Enter adds a line, Esc cancels.</p>
    </div>
  );
}
