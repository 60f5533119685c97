import { z } from 'zod';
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

export interface ModelSettings {
  pooling: Pooling | undefined;
  /** A part of the model's own recipe that only an export of the whole model reproduces. */
  unsupported: string | undefined;
  maxTokens: number;
}

function poolingModes(config: Record<string, unknown>): string[] {
  if (config.pooling_mode) return [config.pooling_mode].flat().map(String);
  return Object.keys(config)
    .filter((key) => key.startsWith('pooling_mode_') && config[key])
    .map((key) => key.slice('pooling_mode_'.length));
}

/** How sentence-transformers would run the model in this folder. */
export async function readModelSettings(folder: string): Promise<ModelSettings> {
  const limitIn = async (file: string, key: string) =>
    (await readModelFile(folder, file, z.object({ [key]: z.number().nullish() })))?.[key] ??
    Infinity;
  const modules = await readModelFile(folder, MODULES, z.array(z.object({ type: z.string() })));
  const extraLayer = modules
    ?.map(({ type }) => type.split('.').at(-1)!)
    .find((layer) => !['Transformer', 'Pooling', 'Normalize'].includes(layer));
  const mode = poolingModes((await readModelFile(folder, POOLING, z.looseObject({}))) ?? {}).join();
  const pooling = POOLINGS[mode];
  return {
    pooling,
    unsupported: extraLayer
      ? `${extraLayer} layer`
      : mode && !pooling
        ? `${mode} pooling`
        : undefined,
    maxTokens: Math.min(
      DEFAULT_TOKEN_LIMIT,
      await limitIn(SENTENCE_CONFIG, 'max_seq_length'),
      await limitIn('tokenizer_config.json', 'model_max_length'),
      await limitIn('config.json', 'max_position_embeddings'),
    ),
  };
}
