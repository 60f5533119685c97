import type { EmbedderOptions, Pooling, Precision } from './options';

/** A model for which a threshold is known, and the settings under which it was found. */
export interface Preset {
  hubId: string;
  threshold: number;
  pooling: Pooling;
  precision: Precision;
  maxTokens?: number;
}

export const PRESETS: Record<NonNullable<EmbedderOptions['embedder_preset']>, Preset> = {
  minilm: {
    hubId: 'Xenova/all-MiniLM-L6-v2',
    // No threshold beats chance on labelled steps. This one flags few, the near copies.
    threshold: 0.85,
    pooling: 'mean',
    precision: 'q8',
    maxTokens: 256,
  },
  puma: {
    hubId: 'ZhishanQ/qwen3-embedding-redundancy-detector-0.6B',
    threshold: 0.35,
    pooling: 'last_token',
    precision: 'fp32',
  },
};

/** What converters and servers append to a model's name: `-onnx`, `.Q8_0.gguf`, `:latest`. */
const FORMAT_SUFFIX = /([-_.:](onnx|gguf|latest|b?fp?(16|32)|q\d\w{0,4})){1,4}$/i;

/** The model that the options name, if they do, with a preset's name replaced by its hub id. */
export function namedModel({ embedder, embedder_preset }: EmbedderOptions): string | undefined {
  const name = embedder ?? embedder_preset;
  return Object.entries(PRESETS).find(([preset]) => preset === name)?.[1].hubId ?? name;
}

export function lastNamePart(model: string): string {
  return model.split(/[\\/]/).findLast(Boolean) ?? model;
}

export function presetFor(model: string, { embedder_preset }: EmbedderOptions): Preset | undefined {
  // The whole name must match: a fine-tuned copy keeps it as a prefix, with cosines of its own.
  const name = lastNamePart(model).replace(FORMAT_SUFFIX, '');
  const recognised = Object.values(PRESETS).find(
    ({ hubId }) => lastNamePart(hubId).toLowerCase() === name.toLowerCase(),
  );
  const declared = embedder_preset && PRESETS[embedder_preset];
  if (declared && recognised && declared !== recognised) {
    throw new Error(`${model} is not the model of the ${embedder_preset} preset.`);
  }
  return declared ?? recognised;
}
