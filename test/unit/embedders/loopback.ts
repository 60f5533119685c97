import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'thinkscope é '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Keeps the machine's own settings out of a test. */
export function clearVariables(): void {
  const proxies = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [
    name,
    name.toLowerCase(),
  ]);
  for (const name of [
    ...proxies,
    'HF_ENDPOINT',
    'HF_TOKEN',
    'HF_HUB_OFFLINE',
    'THINKSCOPE_EMBEDDER_KEY',
  ]) {
    vi.stubEnv(name, undefined);
  }
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(stop);
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { server, host, url: `http://${host}`, stop };
}

/** A proxy that notes what it was asked for, and takes every request to the server at `upstream`. */
export async function serveProxy(upstream: string) {
  const { hostname, port } = new URL(upstream);
  const asked: string[] = [];
  const credentials: (string | undefined)[] = [];
  const proxy = await serve((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    asked.push(url!);
    credentials.push(headers['proxy-authorization']);
    const onward = request(
      { hostname, port, method, headers, path: new URL(url!).pathname },
      (reply) => {
        reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers));
      },
    );
    incoming.pipe(onward);
  });
  proxy.server.on('connect', ({ url }, socket) => {
    asked.push(`CONNECT ${url}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  return { ...proxy, asked, credentials };
}
