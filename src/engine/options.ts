import * as z from 'zod';
import { DETECTORS, type DetectorName } from '../detect/registry';
import { embedderOptionsSchema } from '../embedders/options';
import { DEFAULT_POLICY, POLICIES } from '../exit/policies';
import { PRESETS, thresholdsSchema, type PresetName } from '../exit/thresholds';
import { readOptionsSchema } from '../formats/options';

/** Each option is a CLI flag and a VS Code setting. An annotated trace keeps what is not set. */
export const analysisOptionsSchema = z.object({
  policy: z
    .enum(POLICIES.map(({ name }) => name))
    .optional()
    .describe(`The rule that decides the exit. Default: ${DEFAULT_POLICY.name}.`),
  preset: z
    .enum(Object.keys(PRESETS) as PresetName[])
    .optional()
    .describe("Start from PUMA's published thresholds for this model."),
  detector: z
    .enum(Object.keys(DETECTORS) as DetectorName[])
    .optional()
    .describe("What scores redundancy: builtin, the default, or embedding, PUMA's cosine rule."),
  embedding_window: z
    .int()
    .min(1)
    .optional()
    .describe(
      "The embedding detector's k: how many earlier steps a step is compared with. Default: 1.",
    ),
  tokenizer: z
    .string()
    .min(1)
    .optional()
    .describe(
      'A Hugging Face id or a folder whose tokenizer counts tokens, in place of estimates.',
    ),
  ...readOptionsSchema.shape,
  ...thresholdsSchema.partial().shape,
  ...embedderOptionsSchema.shape,
});

export type AnalysisOptions = z.infer<typeof analysisOptionsSchema>;
