import { createContext } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { plainAnswer } from '../../src/charts/figures';
import { typeset } from './maths';
import { segments, type Segment } from './segments';

/** Whether text is shown exactly as it was written. */
export const RawText = createContext(false);

/** Past this, typesetting would hold up the page. */
const LONGEST_TYPESET_TEXT = 50_000;

function renderSegment(segment: Segment, index: number, all: Segment[]) {
  if (segment.kind === 'code') {
    return <code class={segment.block ? 'block' : undefined}>{segment.content}</code>;
  }
  if (segment.kind === 'maths') {
    const html = typeset(segment.content, segment.block);
    // The only markup that comes from a trace, and KaTeX wrote it.
    if (html) return <span dangerouslySetInnerHTML={{ __html: html }} />;
    return <code title="Shown as written: this formula cannot be typeset">{segment.source}</code>;
  }
  const isBlock = (other?: Segment) => other && other.kind !== 'text' && other.block;
  let text = segment.source;
  if (isBlock(all[index - 1])) text = text.trimStart();
  if (isBlock(all[index + 1])) text = text.trimEnd();
  const spaced = text
    .split('\n\n')
    .flatMap((paragraph, at) => (at ? [<span class="paragraph-gap" />, paragraph] : [paragraph]));
  return segment.bold ? <strong>{spaced}</strong> : spaced;
}

export function TraceText({ text }: { text: string }) {
  const raw = useContext(RawText) || text.length > LONGEST_TYPESET_TEXT;
  return useMemo(
    () => (
      <div class={raw ? 'text raw' : 'text'} dir="auto">
        {raw ? text : segments(text).map(renderSegment)}
      </div>
    ),
    [text, raw],
  );
}

/** An answer, short enough for one line. */
export function Answer({ text }: { text: string }) {
  return (
    <span class="answer" title={text}>
      {plainAnswer(text, 32)}
    </span>
  );
}
