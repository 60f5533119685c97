import { LRUCache } from 'lru-cache';
import type { Embedder } from '../detect/embedding';
import type { EmbedderEnvironment, EmbedderOptions } from './options';
import { namedModel, presetFor, PRESETS, type Preset } from './presets';
import { unitVector } from './vectors';

const REMEMBERED_BYTES = 32_000_000;

function embedderFrom(
  name: string,
  preset: Preset | undefined,
  embed: (text: string) => Promise<Float32Array>,
): Embedder {
  // The detector and the similarity curve ask for the same texts.
  const recent = new LRUCache<string, Float32Array>({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (vector, text) => vector.byteLength + 2 * text.length,
  });
  const pending = new Map<string, Promise<Float32Array>>();
  async function compute(text: string): Promise<Float32Array> {
    const vector = unitVector(await embed(text), name);
    recent.set(text, vector);
    return vector;
  }
  return {
    name,
    threshold: preset?.threshold ?? null,
    isPuma: preset === PRESETS.puma,
    async embed(text) {
      const known = recent.get(text) ?? pending.get(text);
      if (known) return known;
      const vector = compute(text).finally(() => pending.delete(text));
      pending.set(text, vector);
      return vector;
    },
  };
}

// The modules below are imported on demand, so that commands which embed nothing start quickly.

export async function loadEmbedder(
  options: EmbedderOptions,
  environment: EmbedderEnvironment = {},
): Promise<Embedder> {
  if (options.embedder_url) {
    const { openServerModel } = await import('./server');
    const server = await openServerModel(options.embedder_url, namedModel(options), environment);
    const name = `${server.model} at ${server.host}`;
    return embedderFrom(name, presetFor(server.model, options), server.embed);
  }
  const model = namedModel(options) ?? PRESETS.minilm.hubId;
  const preset = presetFor(model, options);
  const { openLocalModel } = await import('./local');
  const embed = await openLocalModel(model, preset, options, environment);
  // Other pooling makes another embedder, which the preset's threshold does not fit.
  const repooled = options.pooling !== undefined && options.pooling !== preset?.pooling;
  return repooled
    ? embedderFrom(`${model} (${options.pooling} pooling)`, undefined, embed)
    : embedderFrom(model, preset, embed);
}

/** Counts tokens as the tokenizer of a hub model or a folder does, without special tokens. */
export async function loadTokenCounter(
  model: string,
  options: EmbedderOptions = {},
  environment: EmbedderEnvironment = {},
): Promise<(text: string) => number> {
  const { openModelPart } = await import('./model-folder');
  const { plainTokens, tokenizerPart } = await import('./tokenizer');
  const tokenizer = await openModelPart(model, tokenizerPart(model), options, environment);
  return (text) => plainTokens(tokenizer, text).length;
}
