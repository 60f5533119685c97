import { setImmediate } from 'node:timers/promises';
import type { FetchFile } from './hub';
import { filesIn, openModelPart } from './model-folder';
import { readModelSettings, SETTINGS_FILES } from './model-settings';
import { importRuntime, openOnnxModel } from './onnx-model';
import type { EmbedderEnvironment, EmbedderOptions, Precision } from './options';
import type { Preset } from './presets';
import { tokenizerPart, truncatingEncoder } from './tokenizer';
import { pool } from './vectors';
import { conversionAdvice, findWeights } from './weights';

/** The precisions to look for, best first. */
function precisionsFor(options: EmbedderOptions, preset: Preset | undefined): Precision[] {
  if (options.precision) return [options.precision];
  return preset?.precision === 'fp32' ? ['fp32', 'q8'] : ['q8', 'fp32'];
}

/** Embeds with a hub model or a folder, in this process. */
export async function openLocalModel(
  model: string,
  preset: Preset | undefined,
  options: EmbedderOptions,
  environment: EmbedderEnvironment,
): Promise<(text: string) => Promise<Float32Array>> {
  const runtime = await importRuntime();
  const precisions = precisionsFor(options, preset);
  const tokenizer = tokenizerPart(model);
  const part = {
    name: precisions[0]!,
    async gather(fetchFile: FetchFile) {
      if (!(await fetchFile('config.json'))) {
        throw new Error(`${model} was not found, or has no config.json.`);
      }
      await findWeights(model, precisions, fetchFile);
      await tokenizer.gather(fetchFile);
      for (const file of SETTINGS_FILES) await fetchFile(file);
    },
    async open(folder: string) {
      const maxTokens = options.embedder_max_tokens ?? preset?.maxTokens;
      const settings = await readModelSettings(folder, maxTokens);
      const encode = truncatingEncoder(await tokenizer.open(folder), settings.maxTokens);
      const weights = await findWeights(model, precisions, filesIn(folder));
      return { settings, encode, run: await openOnnxModel(runtime, folder, weights) };
    },
  };
  const { settings, encode, run } = await openModelPart(model, part, options, environment);
  const chosenPooling = options.pooling ?? preset?.pooling;

  async function embed(text: string): Promise<Float32Array> {
    const { tokens, sentence } = await run(encode(text));
    if (sentence && !(chosenPooling && tokens)) return sentence;
    if (!tokens || (settings.unsupported && !chosenPooling)) {
      const missing = tokens ? settings.unsupported : 'embeddings';
      throw new Error(`The ONNX file of ${model} lacks its ${missing}. ${conversionAdvice(model)}`);
    }
    return pool(tokens.values, tokens.width, chosenPooling ?? settings.pooling);
  }

  // One text now, so that an unusable export shows before any trace is read.
  await embed('Hello.');

  // A run blocks the thread, so texts take turns and the event loop gets one after each.
  let turn: Promise<unknown> = Promise.resolve();
  return (text) => {
    const vector = turn.then(() => embed(text));
    turn = vector.catch(() => null).then(() => setImmediate());
    return vector;
  };
}
