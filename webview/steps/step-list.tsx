import type { ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../src/trace/wording';
import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import type { Timeline } from '../../src/charts/timeline';
import { isFlagged } from '../../src/exit/thresholds';
import { IconButton, SymbolIcon } from '../controls';
import { useVirtualList } from '../hooks/use-virtual-list';
import { keyNavigation } from '../key-navigation';
import { RawText } from '../text/trace-text';
import type { Cursor } from '../trace/cursor';
import { insideCode } from './code-spans';
import { StepItem } from './step-item';
import { stepNotes } from './step-notes';

/** Pixels of text that a move of the cursor brings into sight. */
const LEAST_IN_SIGHT = 180;

const topOf = (element: Element) => element.getBoundingClientRect().top;

/** In one column the text lies below the charts. Returns how many pixels of it are in sight. */
function bringIntoSight(text: HTMLElement, least: number): number {
  const column = text.closest('.trace') ?? text;
  const inSight = column.getBoundingClientRect().bottom - topOf(text);
  if (inSight < least) column.scrollBy({ top: least - inSight });
  return Math.min(text.clientHeight, Math.max(least, inSight));
}

interface Props {
  timeline: Timeline;
  cursor: Cursor;
  onCursor: (cursor: Cursor) => void;
  onToggleRaw: () => void;
  /** The tools that act on the step under the cursor. */
  children?: ComponentChildren;
}

export function StepList({ timeline, cursor, onCursor, onToggleRaw, children }: Props) {
  const { trace, thresholds, exit, stop } = timeline;
  const { steps } = trace;
  const notes = useMemo(() => stepNotes(timeline), [timeline]);
  const flagged = useMemo(
    () => steps.filter((step) => isFlagged(step.redundancy, thresholds)).length,
    [timeline],
  );
  const labelled = useMemo(() => steps.filter(({ label }) => label).length, [steps]);
  const isInCode = useMemo(() => insideCode(trace.reasoning), [trace.reasoning]);
  // Held here, because a step's element goes when it scrolls away.
  const [compared, setCompared] = useState<ReadonlySet<number>>(new Set());
  const toggleCompared = (step: number) => {
    const next = new Set(compared);
    if (!next.delete(step)) next.add(step);
    setCompared(next);
  };

  const scroller = useRef<HTMLDivElement>(null);
  const current = cursor.step - 1;
  const list = useVirtualList(scroller, {
    count: steps.length,
    estimateSize: (index) => 56 + Math.min(steps[index]?.text.length ?? 0, 50_000) / 3.5,
    current,
  });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || cursor.reveal === 'none') return;
    const item = element.querySelector<HTMLElement>('[aria-current="true"]');
    if (cursor.reveal === 'nearest') item?.focus({ preventScroll: true });
    // The nearest place may be anywhere in the list, so all of it must show.
    const least = cursor.reveal === 'nearest' ? element.clientHeight : LEAST_IN_SIGHT;
    const inSight = bringIntoSight(element, least);
    const cut = cursor.reveal === 'cut' && item?.querySelector('.cut');
    list.scrollToIndex(current, {
      align: cursor.reveal === 'nearest' ? 'auto' : 'start',
      onSettled: () =>
        cut && list.scrollBy(Math.max(0, topOf(cut) - topOf(element) - 0.6 * inSight)),
    });
  }, [cursor]);

  return (
    <section class="steps" role="group" aria-label="Thinking">
      <div class="section-bar">
        <span class="readout" data-testid="step-counts">
          <strong>{counted(steps.length, 'step')}</strong> · {flagged} flagged
          {labelled > 0 && ` · ${labelled} labelled`}
        </span>
        {stop && (
          <button
            class="flat"
            aria-label="Go to the exit"
            title="Go to the exit"
            onClick={() => onCursor({ step: exit.kept_steps, reveal: 'cut' })}
          >
            <SymbolIcon symbol={MARKER_SYMBOLS[stop.kind]} />
            exit
          </button>
        )}
        <IconButton
          icon="code"
          label="Raw text"
          pressed={useContext(RawText)}
          onClick={onToggleRaw}
        />
      </div>
      {children}
      <div ref={scroller} class="scroller" data-testid="step-scroller">
        <div
          class="virtual"
          role="list"
          aria-label="Steps"
          style={{ height: `${list.getTotalSize()}px` }}
          onKeyDown={keyNavigation('vertical', current, steps.length, (index) =>
            onCursor({ step: index + 1, reveal: 'nearest' }),
          )}
        >
          {list.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              ref={list.measureElement}
              class="step"
              role="listitem"
              data-index={index}
              data-testid="step"
              data-step={index + 1}
              aria-posinset={index + 1}
              aria-setsize={steps.length}
              aria-current={index === current}
              tabIndex={index === current ? 0 : -1}
              style={{ top: `${start}px` }}
              onClick={() => onCursor({ step: index + 1, reveal: 'none' })}
            >
              <StepItem
                timeline={timeline}
                number={index + 1}
                notes={notes.get(index + 1) ?? []}
                isInCode={isInCode}
                isCurrent={index === current}
                isCompared={compared.has(index + 1)}
                onCompare={() => toggleCompared(index + 1)}
                onCursor={onCursor}
              />
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}
