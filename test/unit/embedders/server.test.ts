import { json } from 'node:stream/consumers';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { embeddingDetector, stepSimilarities } from '../../../src/detect/embedding';
import { loadEmbedder } from '../../../src/embedders';
import { clearVariables, serve, serveProxy } from './loopback';

type Reply = [status: number, body: unknown];
const KEY = 'sk-secret-123';

beforeEach(clearVariables);

/** Lists the vectors last to first: only `index` ties them to the texts. */
function lengths(input: string[]): Reply {
  const data = input.map((text, index) => ({ index, embedding: [text.length, 4] }));
  return [200, { model: 'served.gguf', data: data.reverse() }];
}

async function serveEmbeddings(answer = lengths) {
  const requests: { path?: string; key?: string; model?: string; input: string[] }[] = [];
  const server = await serve(async (request, response) => {
    const body = (await json(request)) as { model?: string; input: string[] };
    requests.push({ path: request.url, key: request.headers.authorization, ...body });
    const [status, reply] = answer(body.input);
    response.writeHead(status).end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  });
  return { ...server, requests };
}

describe('an embedding server', () => {
  it.each([
    ['', '/v1/embeddings'],
    ['/v1/', '/v1/embeddings'],
    ['/v1/embeddings', '/v1/embeddings'],
    ['/team', '/team/v1/embeddings'],
    ['/team/embeddings?api-version=2', '/team/embeddings?api-version=2'],
  ])('is found from the path "%s"', async (given, path) => {
    const server = await serveEmbeddings();
    await loadEmbedder({ embedder_url: server.url + given, embedder: 'm' });
    expect(server.requests).toMatchObject([{ path, model: 'm', key: undefined }]);
  });

  it('gives unit vectors in order, in batches of at most 32', async () => {
    const server = await serveEmbeddings();
    const embedder = await loadEmbedder({ embedder_url: server.url });
    const texts = Array.from({ length: 40 }, (_, index) => 'x'.repeat(index + 1));
    const vectors = await Promise.all(texts.map((text) => embedder.embed(text)));
    expect(vectors[2]).toEqual(Float32Array.of(0.6, 0.8));
    expect(vectors.map(([x, y]) => Math.round((4 * x!) / y!))).toEqual(
      texts.map((text) => text.length),
    );
    expect(
      server.requests
        .slice(1)
        .map(({ input }) => input.length)
        .sort(),
    ).toEqual([32, 8]);
    expect(embedder).toMatchObject({ name: `served.gguf at ${server.host}`, threshold: null });
  });

  it('is asked once for a text that the curve and the detector both need', async () => {
    const server = await serveEmbeddings();
    const embedder = await loadEmbedder({ embedder_url: server.url });
    await stepSimilarities(embedder, ['a', 'bb', 'a']);
    await embeddingDetector(embedder, 1).start('')({ text: 'bb', stated: null });
    expect(server.requests.slice(1).map(({ input }) => input)).toEqual([['a', 'bb']]);
  });

  it.each([
    'puma',
    'ZhishanQ/qwen3-embedding-redundancy-detector-0.6B',
    'qwen3-embedding-redundancy-detector-0.6b-Q4_K_M.gguf',
    'qwen3-embedding-redundancy-detector-0.6b:latest',
  ])("serves PUMA's embedder as %s", async (embedder) => {
    const server = await serveEmbeddings();
    expect(await loadEmbedder({ embedder_url: server.url, embedder })).toMatchObject({
      threshold: 0.35,
      isPuma: true,
    });
    expect(server.requests[0]!.model).toMatch(/redundancy-detector/);
  });

  it('gets the key from the host program, else from the variable', async () => {
    const server = await serveEmbeddings();
    vi.stubEnv('THINKSCOPE_EMBEDDER_KEY', 'from-variable\n');
    await loadEmbedder({ embedder_url: server.url }, { apiKey: KEY });
    await loadEmbedder({ embedder_url: server.url });
    expect(server.requests.map(({ key }) => key)).toEqual([
      `Bearer ${KEY}`,
      'Bearer from-variable',
    ]);
  });

  it('is reached directly when it is on this machine', async () => {
    const server = await serveEmbeddings();
    const proxy = await serveProxy(server.url);
    await loadEmbedder({ embedder_url: server.url }, { proxy: proxy.url });
    expect(proxy.asked).toEqual([]);
  });
});

describe('a fault of the server', () => {
  it.each<[Reply, string]>([
    [[401, { error: { message: `Bad key ${KEY}` } }], 'refused the key (HTTP 401): Bad key [key].'],
    [[404, { error: 'model "m" not found' }], 'HTTP 404 for /v1/embeddings: model "m" not found.'],
    [[422, { detail: 'too long' }], 'HTTP 422 for /v1/embeddings: too long.'],
    [[502, '<html>Bad gateway</html>'], 'answered HTTP 502 for /v1/embeddings.'],
    [[307, ''], 'answered HTTP 307'],
    [[200, { error: { message: 'overloaded' } }], 'did not answer with embeddings: overloaded.'],
    [[200, { data: [{ embedding: [[1], [2]] }] }], 'did not answer with embeddings.'],
    [[200, { data: [] }], 'sent no vector for text 1 of 1.'],
  ])('is named: %j', async (reply, message) => {
    const server = await serveEmbeddings(() => reply);
    await expect(loadEmbedder({ embedder_url: server.url }, { apiKey: KEY })).rejects.toThrow(
      message,
    );
  });

  it('spoils only the request that met it', async () => {
    const vectors = [
      [1, 0],
      [1, 0, 0],
      [0, 0],
      [0, 2],
    ];
    const server = await serveEmbeddings(() => [200, { data: [{ embedding: vectors.shift() }] }]);
    const embedder = await loadEmbedder({ embedder_url: server.url });
    await expect(embedder.embed('a')).rejects.toThrow('changed its vectors from 2 to 3 numbers');
    await expect(embedder.embed('a')).rejects.toThrow('gave a vector that is zero');
    expect(await embedder.embed('a')).toEqual(Float32Array.of(0, 1));
  });

  it('includes being down', async () => {
    const server = await serveEmbeddings();
    server.stop();
    await expect(loadEmbedder({ embedder_url: server.url })).rejects.toThrow(
      `The embedding server at ${server.host} did not answer: the connection was refused.`,
    );
  });

  it('never shows a key, even a malformed one or one in the address', async () => {
    const server = await serveEmbeddings();
    const results = await Promise.all([
      loadEmbedder({ embedder_url: server.url }, { apiKey: `${KEY}\nmore` }).catch(String),
      loadEmbedder({ embedder_url: `http://me:${KEY}@${server.host}` }).catch(String),
      loadEmbedder({ embedder_url: `${server.url}?key=${KEY}` }).then(({ name }) => name),
    ]);
    expect(results).toEqual([
      expect.stringContaining('invalid header value'),
      expect.stringContaining('must not hold a user name or password'),
      `served.gguf at ${server.host}`,
    ]);
    expect(results.join()).not.toContain(KEY);
  });
});
