import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import { EXIT_MARKERS } from '../../src/charts/timeline';
import type { TraceRow } from '../../src/table/row';
import type { TextMatch } from '../../src/table/row-source';
import { counted } from '../../src/trace/wording';

export function exitSymbol({ exit }: TraceRow) {
  return exit === 'none' ? null : MARKER_SYMBOLS[EXIT_MARKERS[exit]];
}

/** Redundancy from the first step to the last. */
export function Strip({ row: { strip, redundant, steps } }: { row: TraceRow }) {
  return (
    <svg
      class="row-strip"
      role="img"
      viewBox={`0 0 ${Math.max(1, strip.length)} 100`}
      preserveAspectRatio="none"
    >
      <title>{`${redundant} of ${counted(steps, 'step')} redundant`}</title>
      <path d={`M0 100${strip.map((score) => `V${100 - score}h1`).join('')}V100Z`} />
    </svg>
  );
}

/** Where room is short, the words around the match give way, from their far ends. */
export function Snippet({ match: { snippet } }: { match: TextMatch }) {
  const { before, match, after } = snippet;
  return (
    <span class="snippet" title={before + match + after} data-testid="snippet">
      <span class="clipped at-start">
        {/* A plain space would be moved to the far end. */}
        <bdi>{before.replace(/ $/, '\u00a0')}</bdi>
      </span>
      <mark class="clipped">{match}</mark>
      <span class="clipped">{after}</span>
    </span>
  );
}

/** Ids and names in one file tend to differ at their end, so the start is what gives way. */
export function Name({ text }: { text: string }) {
  return (
    <span class="clipped at-start" title={text}>
      <bdi>{text}</bdi>
    </span>
  );
}
