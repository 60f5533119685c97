import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'undici';
import { below, httpClient, NO_ANSWER, parseServerAddress } from './http';
import type { EmbedderEnvironment, EmbedderOptions } from './options';

const HUGGING_FACE = 'https://huggingface.co';
/** Only the first request has this deadline: a mirror may need longer to fetch the weights. */
const FIRST_ANSWER_MS = 8_000;
const MEGABYTE = 1_000_000;

/** Puts one of the model's files in place; false if the model has no such file. */
export type FetchFile = (file: string) => Promise<boolean>;

function refusal({ status, statusText, headers }: Response): string | null {
  if (status === 401 || status === 403) {
    return `it does not exist there, or is private (HTTP ${status})`;
  }
  if (status !== 200) return `the answer was HTTP ${status} ${statusText}`.trim();
  if (headers.get('content-type')?.startsWith('text/html')) {
    return 'a web page came back instead of the file, perhaps a network sign-in';
  }
  return null;
}

/** Downloads files of a hub model into `folder`. */
export function hubDownloader(
  model: string,
  folder: string,
  options: EmbedderOptions,
  { proxy, onProgress }: EmbedderEnvironment,
): FetchFile {
  const { HF_ENDPOINT, HF_TOKEN, HF_HUB_OFFLINE = '' } = process.env;
  if (/^(1|true|yes|on)$/i.test(HF_HUB_OFFLINE)) {
    throw new Error(`${model} has not been downloaded yet, and HF_HUB_OFFLINE forbids it.`);
  }
  const hub = parseServerAddress(options.hub_mirror || HF_ENDPOINT || HUGGING_FACE, 'the mirror');
  const client = httpClient(hub, proxy);
  // A workspace's settings can name a mirror, so a mirror never gets the token.
  const token = hub.origin === HUGGING_FACE && HF_TOKEN?.trim();
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  let answered = false;

  function reporter(response: Response) {
    const total = Number(response.headers.get('content-length'));
    const interval = Math.max(2 * MEGABYTE, total / 100);
    return async function* (chunks: AsyncIterable<Uint8Array>) {
      let received = 0;
      let nextReport = interval;
      for await (const chunk of chunks) {
        received += chunk.length;
        if (received >= nextReport) {
          nextReport += interval;
          // A compressed or streamed file has no usable length.
          const share = received <= total ? received / total : undefined;
          const of = share ? ` of ${Math.round(total / MEGABYTE)}` : '';
          const message = `Downloading ${model}: ${Math.round(received / MEGABYTE)}${of} MB`;
          onProgress?.({ message, share });
        }
        yield chunk;
      }
    };
  }

  async function request(file: string): Promise<Response> {
    const deadline = new AbortController();
    const timer = answered
      ? undefined
      : setTimeout(() => deadline.abort(new Error(NO_ANSWER)), FIRST_ANSWER_MS);
    const url = below(hub, `${model}/resolve/main/${file}`);
    try {
      return await client.fetch(url, { headers, signal: deadline.signal });
    } finally {
      clearTimeout(timer);
      answered = true;
    }
  }

  async function download(file: string): Promise<boolean> {
    const response = await request(file);
    const problem = refusal(response);
    if (problem || !response.body) {
      await response.body?.cancel();
      if (response.status === 404) return false;
      throw new Error(problem ?? 'the answer was empty');
    }
    const path = join(folder, file);
    await mkdir(dirname(path), { recursive: true });
    await pipeline(response.body, reporter(response), createWriteStream(path));
    return true;
  }

  onProgress?.({ message: `Downloading ${model}` });
  return (file) =>
    download(file).catch((error: unknown) => {
      throw new Error(`Could not download ${model} from ${hub.host}: ${client.explain(error)}.`);
    });
}
