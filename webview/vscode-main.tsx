import { createBirpc } from 'birpc';
import type { EditingHost, ViewerEvents, ViewerHost } from '../src/engine/viewer-api';
import type { Connection } from './connection';
import { mount } from './mount';

declare function acquireVsCodeApi(): NonNullable<Connection['memory']> & {
  postMessage(message: unknown): void;
};

const vscode = acquireVsCodeApi();
let listener: ViewerEvents | undefined;

const host = createBirpc<ViewerHost & EditingHost, ViewerEvents>(
  {
    sourceChanged: (source) => listener?.sourceChanged(source),
    similarityProgress: (progress) => listener?.similarityProgress(progress),
    reveal: (link) => listener?.reveal(link),
  },
  {
    post: (message) => vscode.postMessage(message),
    on: (receive) => window.addEventListener('message', (event) => void receive(event.data)),
    timeout: -1,
  },
);

mount({
  host,
  editing: host,
  searchesPatterns: true,
  memory: vscode,
  listen: (events) => (listener = events),
});
