import { createBirpc } from 'birpc';
import type { ViewerEvents, ViewerHost } from '../src/engine/viewer-api';
import type { Connection } from './connection';
import { mount } from './mount';

declare function acquireVsCodeApi(): NonNullable<Connection['memory']> & {
  postMessage(message: unknown): void;
};

const vscode = acquireVsCodeApi();
let listener: ViewerEvents | undefined;

const host = createBirpc<ViewerHost, ViewerEvents>(
  {
    sourceChanged: (source) => listener?.sourceChanged(source),
    similarityProgress: (progress) => listener?.similarityProgress(progress),
  },
  {
    post: (message) => vscode.postMessage(message),
    on: (receive) => window.addEventListener('message', (event) => void receive(event.data)),
    timeout: -1,
  },
);

mount({ host, memory: vscode, listen: (events) => (listener = events) });
