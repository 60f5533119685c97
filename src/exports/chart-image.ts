import * as z from 'zod';
import { counted } from '../trace/wording';
import type { Exporter } from './exporter';
import { fileNamer } from './file-names';

export const chartImageExporter: Exporter = {
  kind: 'chart',
  title: 'Chart image',
  description: "Each trace's curves and markers, as an SVG file",
  options: z.object({}),
  async *run(traces) {
    // Chart.js is read only when a chart is asked for.
    const { chartSvg } = await import('./chart-svg');
    const stemOf = fileNamer();
    let drawn = 0;
    let stepless = 0;
    for await (const trace of traces) {
      if (trace.steps.length === 0) {
        stepless++;
        continue;
      }
      drawn++;
      yield { file: `${stemOf(trace.id)}.svg`, data: chartSvg(trace) };
    }
    const details = stepless ? [`${counted(stepless, 'trace')} had no steps to draw`] : [];
    return { headline: counted(drawn, 'chart'), details };
  },
};
