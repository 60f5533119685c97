import { useLayoutEffect, useRef } from 'preact/hooks';
import { Chart } from '../../src/charts/chart-library';
import type { Panel } from '../../src/charts/panels';

interface Props {
  panel: Omit<Panel, 'id' | 'keys'> & { id: string };
  width: number;
}

export function ChartCanvas({ panel, width }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element || width === 0) return;
    element.width = width;
    element.height = panel.height;
    // Chart.js writes into its configuration, which a later width would reuse.
    const chart = new Chart(element, { ...panel.config });
    return () => chart.destroy();
  }, [panel, width]);

  return (
    <div class="chart-canvas" style={{ height: `${panel.height}px` }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={panel.description}
        data-testid={`chart-${panel.id}`}
      />
      {panel.empty && (
        <p class="chart-empty" aria-hidden="true">
          {panel.empty}
        </p>
      )}
    </div>
  );
}
