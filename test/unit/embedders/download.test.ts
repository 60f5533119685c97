import { once } from 'node:events';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { loadEmbedder, loadTokenCounter } from '../../../src/embedders';
import type { EmbedderEnvironment } from '../../../src/embedders/options';
import { clearVariables, serve, serveProxy, temporaryFolder } from './loopback';
import { tinyModel, tokensIn, type Files } from './tiny-model';

const MODEL = 'acme/tiny';
const WEIGHTS = 'onnx/model_quantized.onnx';
let cacheFolder: string;

beforeEach(() => {
  clearVariables();
  cacheFolder = temporaryFolder();
});

/** `faults` answers in place of the files that it names. */
async function serveMirror(
  files: Files = tinyModel(WEIGHTS),
  faults: Record<string, RequestListener> = {},
) {
  const requests: IncomingMessage[] = [];
  const mirror = await serve((request, response) => {
    requests.push(request);
    const file = request.url!.replace(`/hub/${MODEL}/resolve/main/`, '');
    if (faults[file]) return faults[file](request, response);
    response.statusCode = files[file] ? 200 : 404;
    response.end(files[file]);
  });
  return { ...mirror, url: `${mirror.url}/hub/`, requests };
}

function load(hub_mirror?: string, environment: EmbedderEnvironment = {}) {
  return loadEmbedder({ embedder: MODEL, hub_mirror }, { cacheFolder, ...environment });
}

function cachedFiles(): string[] {
  const entries = readdirSync(cacheFolder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}

describe('downloading a model', () => {
  it('happens once, and brings its pooling', async () => {
    const mirror = await serveMirror({
      ...tinyModel(WEIGHTS),
      '1_Pooling/config.json': '{"pooling_mode": "cls"}',
    });
    await load(mirror.url);
    mirror.stop();
    const offline = await load(mirror.url);
    expect(tokensIn(await offline.embed('a'))).toEqual({ '[START]': 1 });
  });

  it('prefers quantised weights, and fetches every chunk of external ones', async () => {
    const chunks = { 'onnx/model.onnx_data': 'x', 'onnx/model.onnx_data_1': 'y' };
    const mirror = await serveMirror({
      ...tinyModel(WEIGHTS),
      ...tinyModel('onnx/model.onnx'),
      ...chunks,
    });
    await load(mirror.url);
    expect(cachedFiles()).not.toContain('model.onnx');
    await loadEmbedder(
      { embedder: MODEL, hub_mirror: mirror.url, precision: 'fp32' },
      { cacheFolder },
    );
    expect(cachedFiles()).toEqual(
      expect.arrayContaining(['model.onnx', 'model.onnx_data', 'model.onnx_data_1']),
    );
  });

  it('reports progress', async () => {
    const mirror = await serveMirror({
      ...tinyModel(WEIGHTS),
      [`${WEIGHTS}_data`]: Buffer.alloc(4e6),
    });
    const onProgress = vi.fn();
    await load(mirror.url, { onProgress });
    expect(onProgress).toHaveBeenCalledWith({
      message: 'Downloading acme/tiny: 2 of 4 MB',
      share: expect.closeTo(0.5, 1),
    });
  });

  it('follows HF_ENDPOINT unless a mirror is set, and gives neither the token', async () => {
    const [fromVariable, fromOption] = [await serveMirror(), await serveMirror()];
    vi.stubEnv('HF_ENDPOINT', fromVariable.url);
    vi.stubEnv('HF_TOKEN', 'secret');
    await load(fromOption.url);
    expect(fromVariable.requests).toEqual([]);
    expect((await loadTokenCounter(MODEL, {}, { cacheFolder }))('a b')).toBe(2);
    expect(fromVariable.requests.map(({ url }) => url!.split('/').at(-1))).toEqual([
      'tokenizer_config.json',
      'tokenizer.json',
    ]);
    const sent = [...fromVariable.requests, ...fromOption.requests].map(({ headers }) => headers);
    expect(JSON.stringify(sent)).not.toContain('secret');
  });

  it('follows a redirect to where the weights are stored', async () => {
    const storage = await serve((_, response) => response.end(tinyModel(WEIGHTS)[WEIGHTS]));
    const mirror = await serveMirror(undefined, {
      [WEIGHTS]: (_, response) => response.writeHead(302, { location: storage.url }).end(),
    });
    expect(tokensIn(await (await load(mirror.url)).embed('c'))).toMatchObject({ c: 1 });
  });

  it('leaves nothing when it is cut off, and works at the next try', async () => {
    const cut = await serveMirror(undefined, {
      [WEIGHTS]: (_, response) =>
        response.writeHead(200, { 'content-length': 999 }).write('half', () => response.destroy()),
    });
    await expect(load(cut.url)).rejects.toThrow(
      `Could not download acme/tiny from ${cut.host}: the connection was cut.`,
    );
    expect(cachedFiles()).toEqual([]);
    expect((await load((await serveMirror()).url)).name).toBe(MODEL);
  });

  it('keeps no file that cannot be loaded', async () => {
    const broken = await serveMirror({ ...tinyModel(WEIGHTS), [WEIGHTS]: 'half a model' });
    await expect(load(broken.url)).rejects.toThrow(/Could not load/);
    expect(cachedFiles()).toEqual([]);
  });

  it('clears up after a killed process, and spares a running one', async () => {
    const downloads = join(cacheFolder, 'models', '.downloads');
    for (const name of ['killed', 'running']) mkdirSync(join(downloads, name), { recursive: true });
    utimesSync(join(downloads, 'killed'), 0, 0);
    await load((await serveMirror()).url);
    expect(readdirSync(downloads)).toEqual(['running']);
  });

  it('can happen twice at once', async () => {
    const { url } = await serveMirror();
    await Promise.all([load(url), load(url)]);
    expect(cachedFiles().sort()).toEqual(['config.json', 'model_quantized.onnx', 'tokenizer.json']);
  });
});

describe('a download that fails', () => {
  it.each<[RequestListener, string]>([
    [(_, response) => response.writeHead(404).end(), 'acme/tiny was not found'],
    [(_, response) => response.writeHead(401).end(), 'it does not exist there, or is private'],
    [(_, response) => response.writeHead(503).end(), 'HTTP 503 Service Unavailable'],
    [
      (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
      'a web page came back',
    ],
    [() => undefined, 'no answer came in time'],
  ])('names the cause (%#)', async (fault, message) => {
    await expect(load((await serve(fault)).url)).rejects.toThrow(message);
  });

  it('says that the mirror is down', async () => {
    const mirror = await serveMirror();
    mirror.stop();
    await expect(load(mirror.url)).rejects.toThrow(
      `from ${mirror.host}: the connection was refused.`,
    );
  });

  it('says how to convert a model without ONNX', async () => {
    const mirror = await serveMirror(tinyModel('model.safetensors'));
    await expect(load(mirror.url)).rejects.toThrow('optimum-cli export onnx --model acme/tiny ');
  });

  it('is not tried under HF_HUB_OFFLINE', async () => {
    const mirror = await serveMirror();
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expect(load(mirror.url)).rejects.toThrow('HF_HUB_OFFLINE');
    expect(mirror.requests).toEqual([]);
  });
});

describe('a proxy', () => {
  it('is taken from HTTP_PROXY, with its password', async () => {
    const mirror = await serveMirror();
    const proxy = await serveProxy(mirror.url);
    vi.stubEnv('HTTP_PROXY', `http://user:secret@${proxy.host}`);
    await load(mirror.url);
    expect(proxy.asked).toContain(`${mirror.url}${MODEL}/resolve/main/${WEIGHTS}`);
    expect(proxy.credentials[0]).toBe(`Basic ${btoa('user:secret')}`);
  });

  it('is taken from the settings before the variables', async () => {
    const mirror = await serveMirror();
    const [fromVariable, fromSetting] = [
      await serveProxy(mirror.url),
      await serveProxy(mirror.url),
    ];
    vi.stubEnv('HTTP_PROXY', fromVariable.url);
    await load(mirror.url, { proxy: fromSetting.host });
    expect(fromSetting.asked).toHaveLength(mirror.requests.length);
    expect(fromVariable.asked).toEqual([]);
  });

  it('is passed over for the hosts in NO_PROXY', async () => {
    const mirror = await serveMirror();
    const proxy = await serveProxy(mirror.url);
    vi.stubEnv('NO_PROXY', 'example.org, 127.0.0.1');
    await load(mirror.url, { proxy: proxy.url });
    expect(proxy.asked).toEqual([]);
  });

  it('is given up on when it stays silent, so that the process can exit', async () => {
    const proxy = await serve(() => undefined);
    const hungUp = once(proxy.server, 'connect').then(([, socket]) => once(socket.resume(), 'end'));
    await expect(load(`https://${proxy.host}`, { proxy: proxy.url })).rejects.toThrow(
      `no answer came in time (the proxy is ${proxy.host}).`,
    );
    await hungUp;
  });

  it('is asked for a tunnel under HTTPS_PROXY, and named without its password when it refuses', async () => {
    const mirror = await serveMirror();
    const proxy = await serveProxy(mirror.url);
    vi.stubEnv('HTTPS_PROXY', `http://user:secret@${proxy.host}`);
    await expect(load(`https://${mirror.host}`)).rejects.toThrow(
      `Could not download acme/tiny from ${mirror.host}: the proxy answered HTTP 403 (the proxy is ${proxy.host}).`,
    );
    expect(proxy.asked).toEqual([`CONNECT ${mirror.host}`]);
  });
});
