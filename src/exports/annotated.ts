import * as z from 'zod';
import { counted } from '../trace/wording';
import type { Exporter } from './exporter';

export const annotatedExporter: Exporter = {
  kind: 'annotated',
  title: 'Annotated traces',
  description: 'JSON Lines with every step, score, probe and exit; ThinkScope reads it back whole',
  options: z.object({}),
  async *run(traces) {
    let count = 0;
    for await (const trace of traces) {
      yield { file: 'traces.thinkscope.jsonl', data: `${JSON.stringify(trace)}\n` };
      count++;
    }
    return { headline: counted(count, 'annotated trace'), details: [] };
  },
};
