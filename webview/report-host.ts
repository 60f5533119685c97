import type { ViewerHost } from '../src/engine/viewer-api';
import type { AnnotatedTrace } from '../src/exit/annotated-trace';
import { traceRow } from '../src/exit/trace-row';

const NO_SIMILARITY =
  'To get one, open the traces in VS Code, or name an embedder when you export.';

/** Line by line, because a large report's text is longer than a string can be. */
async function unpack(base64: string): Promise<AnnotatedTrace[]> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream())
    .getReader();

  const traces: AnnotatedTrace[] = [];
  const add = (line: string) => line && traces.push(JSON.parse(line) as AnnotatedTrace);
  let openLine = '';
  for (let chunk; !(chunk = await reader.read()).done;) {
    const [rest = '', ...lines] = chunk.value.split('\n');
    openLine += rest;
    for (const line of lines) {
      add(openLine);
      openLine = line;
    }
  }
  add(openLine);
  return traces;
}

/** Serves the viewer from gzipped JSON Lines of annotated traces, in base64. */
export function reportHost(name: string, base64: string): ViewerHost {
  const unpacked = unpack(base64).catch((cause: unknown) => {
    throw new Error('The traces in this report are damaged. Export it again.', { cause });
  });
  const trace = async (index: number) => {
    const found = (await unpacked)[index];
    if (!found) throw new Error(`This report has no trace ${index + 1}.`);
    return found;
  };
  return {
    async ready() {
      const traces = (await unpacked).length;
      const counts = {
        records: traces,
        scored: traces,
        traces,
        revision: 0,
        annotationRevision: 0,
      };
      const source = { generation: 0, name, ...counts, done: true, paused: false, problems: [] };
      return { source, commands: [] };
    },
    async rows(start, thresholds) {
      const traces = (await unpacked).slice(start);
      return traces.map((each, offset) => traceRow(each, start + offset, thresholds));
    },
    trace,
    // The viewer asks only when the record has none.
    similarity: () => Promise.resolve({ missing: NO_SIMILARITY }),
    select: () => Promise.resolve(),
    run: () => Promise.resolve(),
  };
}
