import * as z from 'zod';

const webAddress = z.url({
  protocol: /^https?$/,
  error: 'expected an http:// or https:// address',
});

export const embedderOptionsSchema = z.object({
  embedder: z
    .string()
    .min(1)
    .optional()
    .describe(
      "The model that measures step similarity: a preset (minilm, the default, or puma), a Hugging Face id, a local ONNX folder, or a model's name on the embedding server.",
    ),
  embedder_url: webAddress
    .optional()
    .describe(
      'A server with /v1/embeddings, to use instead of a local model. It receives the text of the steps.',
    ),
  embedder_preset: z
    .enum(['minilm', 'puma'])
    .optional()
    .describe(
      "Declares that the embedder is this preset's model under another name, so that its pooling and threshold apply.",
    ),
  pooling: z
    .enum(['mean', 'cls', 'last_token'])
    .optional()
    .describe("How a local model's token vectors become one. Default: the model's own."),
  precision: z
    .enum(['q8', 'fp32'])
    .optional()
    .describe(
      "A local model's weights. Default: the quantised ones where it has them; fp32 for puma.",
    ),
  embedder_max_tokens: z
    .int()
    .min(8)
    .optional()
    .describe(
      "How many tokens of a step a local model reads. Default: the model's own limit, at most 2048.",
    ),
  hub_mirror: webAddress
    .optional()
    .describe('Where models are downloaded from. Default: HF_ENDPOINT, else huggingface.co.'),
});

export type EmbedderOptions = z.infer<typeof embedderOptionsSchema>;
export type Pooling = NonNullable<EmbedderOptions['pooling']>;
export type Precision = NonNullable<EmbedderOptions['precision']>;

/** What the host program supplies, as opposed to what the user chooses. */
export interface EmbedderEnvironment {
  /** Default: THINKSCOPE_CACHE, else the user's cache folder. */
  cacheFolder?: string;
  /** Takes the place of HTTP_PROXY and HTTPS_PROXY. */
  proxy?: string;
  /** The embedding server's key. Default: THINKSCOPE_EMBEDDER_KEY. */
  apiKey?: string;
  onProgress?: (progress: { message: string; share?: number }) => void;
}
