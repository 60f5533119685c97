import { fileURLToPath } from 'node:url';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import type { Exporter } from '../exports/exporter';
import { EXPORTERS } from '../exports/registry';
import { parseOrExplain } from '../formats/problem';

export function findExporter(kind: string): Exporter {
  const exporter = EXPORTERS.find((known) => known.kind === kind);
  if (!exporter) throw new Error(`there is no export called "${kind}"`);
  return exporter;
}

export function runExporter(
  exporter: Exporter,
  traces: AsyncIterable<AnnotatedTrace>,
  options: unknown,
  sourceName: string,
) {
  // All bundles and their chunks are built into one folder.
  const bundleFolder = fileURLToPath(new URL('.', import.meta.url));
  return exporter.run(traces, parseOrExplain(exporter.options, options), {
    sourceName,
    bundleFolder,
  });
}
