import type { TraceRow } from '../../src/exit/trace-row';

/** The rows in whose id, model, question, verdict, status or exit every word of `query` occurs. */
export function filterRows(rows: TraceRow[], query: string): TraceRow[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter(({ id, model, question, verdict, status, exit }) => {
    const text = [id, model, question, verdict, status, exit].join('\n').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
