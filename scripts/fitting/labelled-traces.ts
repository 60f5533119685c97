import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';

const labelledTrace = z
  .object({
    id: z.string(),
    question: z.string(),
    steps: z.array(z.string()).min(1),
    labels: z.array(z.enum(['new', 'check', 'repeat'])),
    /** The step that each step checks or repeats, from 1; 0 is the question. */
    repeats: z.array(z.int().nonnegative().nullable()),
  })
  .refine(
    ({ steps, labels, repeats }) =>
      labels.length === steps.length && repeats.length === steps.length,
    '`labels` and `repeats` need one entry for each step',
  );

export type LabelledTrace = z.infer<typeof labelledTrace>;

export function readLabelledTraces(path: string): LabelledTrace[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n');
  return lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      return labelledTrace.parse(JSON.parse(line));
    } catch (cause) {
      const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
      throw new Error(`${path}, line ${index + 1}: ${reason}`, { cause });
    }
  });
}
