import { createContext } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { plainAnswer } from '../../src/charts/figures';
import { excerpt } from '../../src/trace/code-points';
import { typeset } from './maths';
import { pages } from './pages';
import { segments, type Segment } from './segments';
import { TraceImage } from './trace-image';

/** Whether text is shown exactly as it was written. */
export const RawText = createContext(false);

/** The text that a search found, or nothing. */
export const FoundText = createContext('');

function marked(text: string, found: string) {
  if (!found) return text;
  return text.split(found).flatMap((part, at) => (at ? [<mark>{found}</mark>, part] : [part]));
}

function renderSegment(segment: Segment, index: number, all: Segment[], found: string) {
  if (segment.kind === 'image') {
    return <TraceImage address={segment.address} alt={segment.alt || 'An image in the text'} />;
  }
  if (segment.kind === 'code') {
    return (
      <code class={segment.block ? 'block' : undefined}>{marked(segment.content, found)}</code>
    );
  }
  if (segment.kind === 'maths') {
    const html = typeset(segment.content, segment.block);
    // The only markup that comes from a trace, and KaTeX wrote it.
    if (html) {
      const isFound = found !== '' && segment.source.includes(found);
      return (
        <span class={isFound ? 'found-in' : undefined} dangerouslySetInnerHTML={{ __html: html }} />
      );
    }
    return <code title="Shown as written: this formula cannot be typeset">{segment.source}</code>;
  }
  const isBlock = (other?: Segment) => other && 'block' in other && other.block;
  let text = segment.source;
  if (isBlock(all[index - 1])) text = text.trimStart();
  if (isBlock(all[index + 1])) text = text.trimEnd();
  const spaced = text
    .split('\n\n')
    .map((paragraph) => marked(paragraph, found))
    .flatMap((paragraph, at) => (at ? [<span class="paragraph-gap" />, paragraph] : [paragraph]));
  return segment.bold ? <strong>{spaced}</strong> : spaced;
}

function Page({ page, raw }: { page: Segment[]; raw: boolean }) {
  const found = useContext(FoundText);
  return useMemo(
    () => (
      <div class={raw ? 'text raw' : 'text'} dir="auto">
        {page.map((segment, index) =>
          raw ? marked(segment.source, found) : renderSegment(segment, index, page, found),
        )}
      </div>
    ),
    [page, raw, found],
  );
}

interface Props {
  text: string;
  /** The text continues a code block. */
  startsInCode?: boolean;
}

export function TraceText({ text, startsInCode }: Props) {
  const raw = useContext(RawText);
  const all = useMemo(
    () => pages(raw ? [{ kind: 'text', source: text, bold: false }] : segments(text, startsInCode)),
    [text, raw, startsInCode],
  );
  const [shown, setShown] = useState(1);
  return (
    <>
      {all.slice(0, shown).map((page) => (
        <Page page={page} raw={raw} />
      ))}
      {shown < all.length && (
        <button class="link show-more" onClick={() => setShown(shown + 1)}>
          Show more of this long text (part {shown + 1} of {all.length})
        </button>
      )}
    </>
  );
}

/** An answer, short enough for one line. */
export function Answer({ text }: { text: string }) {
  return (
    <span class="answer" title={excerpt(text, 400)}>
      {plainAnswer(text, 32)}
    </span>
  );
}
