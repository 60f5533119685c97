import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { loadEmbedder, loadTokenCounter } from '../../../src/embedders';
import type { EmbedderOptions } from '../../../src/embedders/options';
import { temporaryFolder } from './loopback';
import { tinyModel, tokensIn, writeFiles, type Files } from './tiny-model';

function load(files: Files, options: EmbedderOptions = {}, name = 'model') {
  return loadEmbedder({ embedder: writeFiles(join(temporaryFolder(), name), files), ...options });
}

async function pooled(extra: Record<string, unknown>, options?: EmbedderOptions, text = 'a b a') {
  const json = Object.entries(extra).map(([name, value]) => [name, JSON.stringify(value)]);
  const embedder = await load({ ...tinyModel(), ...Object.fromEntries(json) }, options);
  return tokensIn(await embedder.embed(text));
}

const POOLING = '1_Pooling/config.json';

describe('a model in a folder', () => {
  it.each(['model.onnx', 'onnx/model.onnx', 'model_quantized.onnx', 'onnx/model_quantized.onnx'])(
    'gives mean-pooled unit vectors from %s, with no threshold',
    async (weights) => {
      const embedder = await load(tinyModel(weights));
      const vector = await embedder.embed('a b a');
      expect(tokensIn(vector)).toEqual({ '[START]': 1, a: 2, b: 1, '[END]': 1 });
      expect(Math.hypot(...vector)).toBeCloseTo(1, 6);
      expect(embedder).toMatchObject({ threshold: null, isPuma: false });
    },
  );

  it.each([
    [{ [POOLING]: { pooling_mode_cls_token: true, pooling_mode_mean_tokens: false } }, '[START]'],
    [{ [POOLING]: { pooling_mode: 'lasttoken' } }, '[END]'],
    [{ 'config.json': { model_type: 'bert', architectures: ['TinyForCausalLM'] } }, '[END]'],
  ])('takes its pooling from %j', async (files, token) => {
    expect(await pooled(files)).toEqual({ [token]: 1 });
  });

  it("prefers the user's pooling", async () => {
    const files = { [POOLING]: { pooling_mode: 'cls' } };
    expect(await pooled(files, { pooling: 'last_token' })).toEqual({ '[END]': 1 });
  });

  it('keeps the end token of a text that is too long', async () => {
    const text = `${'a '.repeat(8)}${'b '.repeat(50)}`;
    const files = { 'sentence_bert_config.json': { max_seq_length: 8 } };
    expect(await pooled(files, {}, text)).toEqual({ '[START]': 1, a: 6, '[END]': 1 });
    expect(await pooled(files, { embedder_max_tokens: 12 }, text)).toMatchObject({ a: 8, b: 2 });
  });

  it('reads no more tokens than the model has positions', async () => {
    const files = { 'config.json': { model_type: 'bert', max_position_embeddings: 10 } };
    expect(await pooled(files, { embedder_max_tokens: 99 }, 'a '.repeat(50))).toMatchObject({
      a: 8,
    });
  });

  it('lets the event loop turn between texts', async () => {
    const embedder = await load(tinyModel());
    let turns = 0;
    let next = setImmediate(function count() {
      turns++;
      next = setImmediate(count);
    });
    onTestFinished(() => clearImmediate(next));
    const seen = await Promise.all(
      ['a', 'b', 'c'].map((text) => embedder.embed(text).then(() => turns)),
    );
    expect(new Set(seen).size).toBe(3);
  });

  it('counts tokens without the special ones, and without weights', async () => {
    const folder = writeFiles(temporaryFolder(), {
      'tokenizer.json': tinyModel()['tokenizer.json']!,
    });
    expect((await loadTokenCounter(folder))('a b c a')).toBe(4);
  });
});

describe('presets', () => {
  const PUMA = 'qwen3-embedding-redundancy-detector-0.6B';

  it.each([
    [`${PUMA}-onnx`, {}],
    ['renamed', { embedder_preset: 'puma' }],
  ] as const)("know PUMA's embedder in the folder %s", async (name, options) => {
    const embedder = await load(tinyModel(), options, name);
    expect(embedder).toMatchObject({ threshold: 0.35, isPuma: true });
    expect(tokensIn(await embedder.embed('a b'))).toEqual({ '[END]': 1 });
  });

  it.each([
    [PUMA, { pooling: 'mean' }],
    [`${PUMA}-tuned-on-code`, {}],
    ['Qwen3-Embedding-0.6B', {}],
  ] as const)('give no threshold to %s with %j', async (name, options) => {
    expect(await load(tinyModel(), options, name)).toMatchObject({
      threshold: null,
      isPuma: false,
    });
  });

  it("refuse PUMA's threshold for MiniLM", async () => {
    await expect(loadEmbedder({ embedder: 'minilm', embedder_preset: 'puma' })).rejects.toThrow(
      'Xenova/all-MiniLM-L6-v2 is not the model of the puma preset.',
    );
  });
});

describe('a folder that cannot be used', () => {
  const without = (name: string) =>
    Object.fromEntries(Object.entries(tinyModel()).filter(([file]) => file !== name));
  const dense = JSON.stringify([{ type: 'sentence_transformers.models.Dense' }]);

  it.each<[Files, EmbedderOptions, RegExp]>([
    [without('model.onnx'), {}, /has no ONNX weights.*optimum-cli export onnx --model ".*model"/],
    [without('tokenizer.json'), {}, /has no tokenizer\.json/],
    [without('config.json'), {}, /has no config\.json/],
    [tinyModel(), { precision: 'q8' }, /has no quantised ONNX weights/],
    [{ ...tinyModel(), 'model.onnx': 'not a model' }, {}, /^Could not load the model in .*$/],
    [{ ...tinyModel(), 'config.json': '{' }, {}, /^Could not read .*config\.json/],
    [{ ...tinyModel(), 'tokenizer.json': '{}' }, {}, /^Could not load the tokenizer/],
    [tinyModel('model.onnx', 'logits'), {}, /lacks its embeddings/],
    [{ ...tinyModel(), 'modules.json': dense }, {}, /lacks its Dense layer/],
    [{ ...tinyModel(), [POOLING]: '{"pooling_mode": "max"}' }, {}, /lacks its max pooling/],
  ])('names the cause (%#)', async (files, options, message) => {
    await expect(load(files, options)).rejects.toThrow(message);
  });

  it('is not looked for on the hub when its name is a path', async () => {
    await expect(loadEmbedder({ embedder: join(temporaryFolder(), 'missing') })).rejects.toThrow(
      /is neither a folder nor a Hugging Face id/,
    );
  });
});
