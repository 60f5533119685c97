import { useLayoutEffect, useRef } from 'preact/hooks';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';

/** What was typed in boxes that were taken away, as they are when the file changes. */
const drafts = new Map<string, string>();

const draftKey = ({ question, reasoning, reply }: AnnotatedTrace) =>
  [question, reasoning, reply].join('\0');

export function hasDraft(trace: AnnotatedTrace): boolean {
  return drafts.size > 0 && drafts.has(draftKey(trace));
}

interface Props {
  trace: AnnotatedTrace;
  note: string;
  /** Called once, with the text to keep. */
  onClose: (note: string) => void;
}

/** Leaving the box saves it, so that only Esc can lose what was typed. */
export function NoteBox({ trace, note, onClose }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const opener = useRef(document.activeElement);
  const isClosed = useRef(false);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const key = draftKey(trace);
    element.value = drafts.get(key) ?? note;
    drafts.delete(key);
    element.focus();
    // Removal blurs the box, and saving then would give the note to the trace now in its place.
    return () => {
      if (!isClosed.current) drafts.set(key, element.value);
      isClosed.current = true;
    };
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
