import { availableParallelism } from 'node:os';
import { posix } from 'node:path';
import type { Tensor } from '@huggingface/transformers';
import { messageOf } from '../formats/problem';

interface ModelOutput {
  /** A row for each token. */
  tokens?: { values: Float32Array; width: number };
  /** Present when the export includes the model's own pooling. */
  sentence?: Float32Array;
}

/** They all share one short text, so a large machine's other cores are left to other work. */
const MAX_THREADS = 8;
/** How long an idle thread waits hot. The runtime's default halves the speed on a busy machine. */
const SPIN_MICROSECONDS = 50;

function firstLine(error: unknown): string {
  return messageOf(error).split('\n')[0]!;
}

/** Transformers.js loads onnxruntime-node as it is imported, after turning off its telemetry. */
export function importRuntime() {
  return import('@huggingface/transformers').catch((error: unknown) => {
    throw new Error(
      `Local embedders need onnxruntime-node, which did not load on ` +
        `${process.platform}-${process.arch} (${firstLine(error)}); install it, or use an embedding server.`,
    );
  });
}

type Runtime = Awaited<ReturnType<typeof importRuntime>>;

/** Runs one text at a time: with quantised weights, a batch would change each text's result. */
export async function openOnnxModel(
  { AutoModel, LogLevel, Tensor, env }: Runtime,
  folder: string,
  weights: string,
): Promise<(ids: number[]) => Promise<ModelOutput>> {
  // Its log would repeat our errors, with the whole input.
  env.logLevel = LogLevel.NONE;
  env.useFSCache = false;
  const failure = (action: string) => (error: unknown) => {
    throw new Error(`Could not ${action} the model in ${folder}: ${firstLine(error)}`);
  };
  const { dir, name } = posix.parse(weights);
  const model = await AutoModel.from_pretrained(folder, {
    local_files_only: true,
    subfolder: dir,
    model_file_name: name,
    // The file's name is already complete, and this type adds nothing to it.
    dtype: 'fp32',
    device: 'cpu',
    // The runtime finds external weights beside the graph.
    use_external_data_format: false,
    session_options: {
      intraOpNumThreads: Math.min(availableParallelism(), MAX_THREADS),
      extra: { session: { intra_op: { spin_duration_us: String(SPIN_MICROSECONDS) } } },
    },
  }).catch(failure('load'));

  return async (ids) => {
    const row = (values: BigInt64Array) => new Tensor('int64', values, [1, ids.length]);
    const output = (await model
      .forward({
        input_ids: row(BigInt64Array.from(ids, BigInt)),
        attention_mask: row(new BigInt64Array(ids.length).fill(1n)),
      })
      .catch(failure('run'))) as Record<string, Tensor | undefined>;
    const tokens = output.last_hidden_state ?? output.token_embeddings;
    return {
      tokens: tokens && { values: tokens.data as Float32Array, width: tokens.dims.at(-1)! },
      sentence: output.sentence_embedding?.data as Float32Array | undefined,
    };
  };
}
