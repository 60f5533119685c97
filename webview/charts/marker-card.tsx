import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import type { Marker, Timeline } from '../../src/charts/timeline';
import { SymbolIcon } from '../controls';
import { explainMarker } from './explain-marker';

export function MarkerCard({ marker, timeline }: { marker: Marker; timeline: Timeline }) {
  const { title, reading, conditions, remarks, conclusion } = explainMarker(marker, timeline);
  return (
    <div class="marker-card" data-testid="marker-explanation">
      <p class="marker-title">
        <SymbolIcon symbol={MARKER_SYMBOLS[marker.kind]} /> {title}
      </p>
      {reading && <p>{reading}</p>}
      {conditions.map(({ passed, text }) => (
        <p class="condition">
          <span
            class={passed ? 'verdict green' : 'verdict red'}
            role="img"
            aria-label={passed ? 'passed' : 'failed'}
          >
            {passed ? '✓' : '✗'}
          </span>
          {text}
        </p>
      ))}
      <p>{conclusion}</p>
      {remarks.map((remark) => (
        <p class="muted">{remark}</p>
      ))}
    </div>
  );
}
