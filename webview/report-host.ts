import type {
  AskTable,
  SavedFile,
  SourceState,
  ViewerEvents,
  ViewerHost,
} from '../src/engine/viewer-api';
import type { AnnotatedTrace } from '../src/exit/annotated-trace';
import { createTableApi } from '../src/table/table-api';
import { TracesInMemory } from '../src/table/traces-in-memory';
import type { Connection } from './connection';

const NO_SIMILARITY =
  'To get one, open the traces in VS Code, or name an embedder when you export.';

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

function download({ name, data, encoding }: SavedFile): void {
  const href = URL.createObjectURL(new Blob([encoding === 'base64' ? fromBase64(data) : data]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Line by line, because a large report's text is longer than a string can be. */
async function unpack(base64: string): Promise<AnnotatedTrace[]> {
  const reader = new Blob([fromBase64(base64)])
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
export function reportConnection(name: string, base64: string): Connection {
  const loaded = unpack(base64).then(
    (traces) => {
      const rows = new TracesInMemory(traces);
      return { traces, rows, table: createTableApi(rows) };
    },
    (cause: unknown) => {
      throw new Error('The traces in this report are damaged. Export it again.', { cause });
    },
  );
  let listener: ViewerEvents | undefined;
  let revision = 0;
  const state = ({ length }: AnnotatedTrace[]): SourceState => ({
    ...{ generation: 0, name, records: length, scored: length, traces: length },
    ...{ revision, annotationRevision: 0, done: true, paused: false, problems: [] },
  });

  const host: ViewerHost = {
    ready: async () => ({ source: state((await loaded).traces), commands: [] }),
    table: (async (question, ...parameters) => {
      const answer = (await loaded).table[question] as (...parameters: unknown[]) => unknown;
      return answer(...parameters);
    }) as AskTable,
    async trace(key) {
      const found = (await loaded).traces[key];
      if (!found) throw new Error(`This report has no trace ${key + 1}.`);
      return found;
    },
    // The viewer asks only when the record has none.
    similarity: () => Promise.resolve({ missing: NO_SIMILARITY }),
    async select({ thresholds }) {
      const { traces, rows } = await loaded;
      if (!rows.setThresholds(thresholds)) return;
      revision++;
      listener?.sourceChanged(state(traces));
    },
    run: () => Promise.resolve(),
    save: (file) => Promise.resolve(download(file)),
  };
  return { host, searchesPatterns: false, listen: (events) => (listener = events) };
}
