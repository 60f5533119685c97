import * as z from 'zod';
import { readModelFile } from './model-folder';
import type { Pooling } from './options';

const MODULES = 'modules.json';
const POOLING = '1_Pooling/config.json';
const SENTENCE_CONFIG = 'sentence_bert_config.json';
export const SETTINGS_FILES = [MODULES, POOLING, SENTENCE_CONFIG];

/** Attention's memory grows with the square of this, and few steps are a quarter as long. */
const DEFAULT_TOKEN_LIMIT = 2048;

/** sentence-transformers' names for the poolings, old and new. */
const POOLINGS: Record<string, Pooling> = {
  mean: 'mean',
  mean_tokens: 'mean',
  // A multiple of the mean, so the same unit vector.
  mean_sqrt_len_tokens: 'mean',
  cls: 'cls',
  cls_token: 'cls',
  lasttoken: 'last_token',
};

const configSchema = z.object({
  architectures: z.array(z.string()).nullish(),
  is_causal: z.boolean().nullish(),
  max_position_embeddings: z.number().nullish(),
});

interface ModelSettings {
  pooling: Pooling;
  /** A part of the model's own recipe that only an export of the whole model reproduces. */
  unsupported: string | undefined;
  maxTokens: number;
}

async function readPoolingMode(folder: string): Promise<string> {
  const config = (await readModelFile(folder, POOLING, z.looseObject({}))) ?? {};
  if (config.pooling_mode) return [config.pooling_mode].flat().map(String).join();
  return Object.keys(config)
    .filter((key) => key.startsWith('pooling_mode_') && config[key])
    .map((key) => key.slice('pooling_mode_'.length))
    .join();
}

async function readExtraLayer(folder: string): Promise<string | undefined> {
  const modules = await readModelFile(folder, MODULES, z.array(z.object({ type: z.string() })));
  return modules
    ?.map(({ type }) => type.split('.').at(-1)!)
    .find((layer) => !['Transformer', 'Pooling', 'Normalize'].includes(layer));
}

async function readTokenLimit(folder: string): Promise<number> {
  const limitIn = async (file: string, key: string) =>
    (await readModelFile(folder, file, z.object({ [key]: z.number().nullish() })))?.[key];
  const limit =
    (await limitIn(SENTENCE_CONFIG, 'max_seq_length')) ??
    (await limitIn('tokenizer_config.json', 'model_max_length'));
  return Math.min(limit ?? Infinity, DEFAULT_TOKEN_LIMIT);
}

/** How sentence-transformers would run the model in this folder. */
export async function readModelSettings(
  folder: string,
  wantedTokens: number | undefined,
): Promise<ModelSettings> {
  const config = (await readModelFile(folder, 'config.json', configSchema)) ?? {};
  const causal = config.architectures?.[0]?.endsWith('ForCausalLM') && config.is_causal !== false;
  const mode = (await readPoolingMode(folder)) || (causal ? 'lasttoken' : 'mean');
  const layer = await readExtraLayer(folder);
  const unknownPooling = mode in POOLINGS ? undefined : `${mode} pooling`;
  return {
    pooling: POOLINGS[mode] ?? 'mean',
    unsupported: layer ? `${layer} layer` : unknownPooling,
    maxTokens: Math.min(
      wantedTokens ?? (await readTokenLimit(folder)),
      config.max_position_embeddings ?? Infinity,
    ),
  };
}
