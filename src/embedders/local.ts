import { setImmediate } from 'node:timers/promises';
import { filesIn, modelFolder, type ModelPart } from './model-folder';
import { readModelSettings, SETTINGS_FILES } from './model-settings';
import { importRuntime, openOnnxModel } from './onnx-model';
import type { EmbedderEnvironment, EmbedderOptions, Precision } from './options';
import type { Preset } from './presets';
import { readTokenizer, tokenizerPart, truncatingEncoder } from './tokenizer';
import { pool } from './vectors';
import { conversionAdvice, findWeights } from './weights';

function embedderPart(model: string, precisions: Precision[]): ModelPart {
  return {
    name: precisions[0]!,
    async gather(fetchFile) {
      if (!(await fetchFile('config.json'))) {
        throw new Error(`${model} was not found, or has no config.json.`);
      }
      await findWeights(model, precisions, fetchFile);
      await tokenizerPart(model).gather(fetchFile);
      for (const file of SETTINGS_FILES) await fetchFile(file);
    },
  };
}

/** Embeds with a hub model or a folder, in this process. */
export async function openLocalModel(
  model: string,
  preset: Preset | undefined,
  options: EmbedderOptions,
  environment: EmbedderEnvironment,
): Promise<(text: string) => Promise<Float32Array>> {
  const runtime = await importRuntime();
  const precisions: Precision[] = options.precision
    ? [options.precision]
    : preset?.precision === 'fp32'
      ? ['fp32', 'q8']
      : ['q8', 'fp32'];
  const folder = await modelFolder(model, embedderPart(model, precisions), options, environment);
  const settings = await readModelSettings(
    folder,
    options.embedder_max_tokens ?? preset?.maxTokens,
  );
  const encode = truncatingEncoder(await readTokenizer(folder), settings.maxTokens);
  const weights = await findWeights(model, precisions, filesIn(folder));
  const run = await openOnnxModel(runtime, folder, weights);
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

  // A run blocks the thread, so texts take turns and the event loop gets one after each.
  let turn: Promise<unknown> = Promise.resolve();
  return (text) => {
    const vector = turn.then(() => embed(text));
    turn = vector.catch(() => null).then(() => setImmediate());
    return vector;
  };
}
