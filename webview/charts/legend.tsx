import { legend } from '../../src/charts/legend';
import type { Timeline } from '../../src/charts/timeline';
import { SymbolIcon } from '../controls';

export function Legend({ timeline }: { timeline: Timeline }) {
  const { symbols, swatches } = legend(timeline);
  return (
    <ul class="legend" aria-label="Legend">
      {symbols.map((symbol) => (
        <li>
          <SymbolIcon symbol={symbol} />
          {symbol.label}
        </li>
      ))}
      {swatches.map(({ label, colour, opacity }) => (
        <li>
          <span class={`swatch ${colour}`} style={{ opacity: String(opacity) }} />
          {label}
        </li>
      ))}
    </ul>
  );
}
