import * as z from 'zod';
import { excerpt } from '../trace/code-points';
import { below, httpClient, parseServerAddress } from './http';
import type { EmbedderEnvironment } from './options';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** The smallest limit among common servers. */
const MAX_BATCH = 32;
const MAX_QUOTED = 300;

const replySchema = z.object({
  model: z.string().nullish(),
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});
const message = z.object({ message: z.string() }).transform((fault) => fault.message);
const faultSchema = z.union([
  z.object({ error: z.union([z.string(), message]) }).transform((fault) => fault.error),
  z.object({ detail: z.string() }).transform((fault) => fault.detail),
  message,
]);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Accepts the server's root, its API's base or the endpoint itself. */
function endpointOf(address: string): URL {
  const url = parseServerAddress(address, 'the embedding server');
  if (url.pathname.endsWith('/embeddings')) return url;
  return below(url, /\/v\d/.test(url.pathname) ? 'embeddings' : 'v1/embeddings');
}

/** Turns the calls made in one turn of the event loop into as few requests as possible. */
function batched(request: (texts: string[]) => Promise<Float32Array[]>) {
  let open: { texts: string[]; vectors: Promise<Float32Array[]> } | null = null;
  return async (text: string): Promise<Float32Array> => {
    if (!open || open.texts.length === MAX_BATCH) {
      const texts: string[] = [];
      const vectors = new Promise(setImmediate).then(() => {
        if (open?.texts === texts) open = null;
        return request(texts);
      });
      open = { texts, vectors };
    }
    const index = open.texts.push(text) - 1;
    return (await open.vectors)[index]!;
  };
}

/** Connects to a /v1/embeddings server. Without a `model`, the server's own name for it is used. */
export async function openServerModel(
  address: string,
  model: string | undefined,
  environment: EmbedderEnvironment,
) {
  const url = endpointOf(address);
  // A proxy cannot reach this machine's servers, and would see the steps.
  const client = httpClient(url, !LOOPBACK.test(url.hostname) && environment.proxy);
  const key = (environment.apiKey || process.env.THINKSCOPE_EMBEDDER_KEY)?.trim();
  const headers = {
    'content-type': 'application/json',
    ...(key && { authorization: `Bearer ${key}` }),
  };
  let dimensions: number | undefined;

  function fault(what: string, quoted = ''): Error {
    const safe = key ? quoted.replaceAll(key, '[key]') : quoted;
    const ending = safe.trim() ? `: ${excerpt(safe, MAX_QUOTED)}` : '';
    return new Error(`The embedding server at ${url.host} ${what}${ending}`.replace(/\.?$/, '.'));
  }

  async function post(input: string[]) {
    try {
      const body = JSON.stringify({ model, input, encoding_format: 'float' });
      // A redirect would take the steps to a server that the user did not name.
      const response = await client.fetch(url, {
        method: 'POST',
        headers,
        body,
        redirect: 'manual',
      });
      return { status: response.status, json: parseJson(await response.text()) };
    } catch (error) {
      throw fault('did not answer', client.explain(error));
    }
  }

  async function request(texts: string[]) {
    const { status, json } = await post(texts);
    const complaint = faultSchema.safeParse(json).data;
    if (status === 401 || status === 403) {
      const cause = key ? 'refused the key' : 'needs a key, such as in THINKSCOPE_EMBEDDER_KEY';
      throw fault(`${cause} (HTTP ${status})`, complaint);
    }
    if (status !== 200) throw fault(`answered HTTP ${status} for ${url.pathname}`, complaint);
    const reply = replySchema.safeParse(json).data;
    if (!reply) throw fault('did not answer with embeddings', complaint);

    const byIndex = new Map(reply.data.map((item, at) => [item.index ?? at, item.embedding]));
    const vectors = texts.map((_, index) => {
      const vector = byIndex.get(index);
      if (!vector) throw fault(`sent no vector for text ${index + 1} of ${texts.length}`);
      dimensions ??= vector.length;
      if (vector.length !== dimensions) {
        throw fault(`changed its vectors from ${dimensions} to ${vector.length} numbers`);
      }
      return Float32Array.from(vector);
    });
    return { vectors, served: reply.model };
  }

  // One request now, so that a wrong address, name or key shows before any trace is read.
  const { served } = await request(['Hello.']);
  return {
    model: model ?? (served || 'the default model'),
    host: url.host,
    embed: batched(async (texts) => (await request(texts)).vectors),
  };
}
