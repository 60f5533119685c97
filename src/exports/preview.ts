import { counted } from '../trace/wording';
import type { ExportSummary, OutputChunk } from './exporter';

const SHOWN_RECORDS = 40;

export interface Preview extends ExportSummary {
  records: number;
  /** The summary and the first records, laid out for reading. */
  text: string;
}

/** Runs an export without writing it. */
export async function previewExport(
  chunks: AsyncGenerator<OutputChunk, ExportSummary>,
  reviewFile: string | undefined,
): Promise<Preview> {
  const shown: string[] = [];
  let records = 0;
  let next = await chunks.next();
  for (; !next.done; next = await chunks.next()) {
    if (next.value.file !== reviewFile) continue;
    for (const line of next.value.data.split('\n').filter(Boolean)) {
      if (++records <= SHOWN_RECORDS) shown.push(layOut(line, records));
    }
  }
  const { headline, details } = next.value;
  const extent = records > shown.length ? `The first ${shown.length} of ` : '';
  const listing = records > 0 ? [`${extent}${counted(records, 'record')} in ${reviewFile}:`] : [];
  const summary = ['Preview: nothing has been written.', headline, ...details].join('\n');
  return { headline, details, records, text: `${[summary, ...listing, ...shown].join('\n\n')}\n` };
}

function layOut(line: string, number: number): string {
  const fields = Object.entries(JSON.parse(line) as Record<string, unknown>).map(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${`${key}:`.padEnd(14)}${text.replaceAll('\n', `\n${' '.repeat(14)}`)}`;
  });
  return [`── Record ${number} `.padEnd(72, '─'), ...fields].join('\n');
}
