import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * A real ONNX model that can be checked by eye: each token's vector is one-hot, so the mean counts
 * the words, and the first and last tokens are [START] and [END].
 */
const VOCABULARY = ['[UNK]', '[START]', '[END]', 'a', 'b', 'c'];

export type Files = Record<string, string | Buffer>;

const varint = (n: number): number[] => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);
const integer = (field: number, value: number) => Buffer.from([field << 3, ...varint(value)]);
function nested(field: number, ...parts: (Buffer | string)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([(field << 3) | 2, ...varint(body.length)]), body]);
}

/** The numbers are the fields and element types of onnx.proto. */
function onnxFile(output: string): Buffer {
  const [FLOAT, INT64] = [1, 7];
  const size = VOCABULARY.length;
  const identity = Float32Array.from({ length: size * size }, (_, i) =>
    Number(i % (size + 1) === 0),
  );
  const value = (field: number, name: string, type: number) =>
    nested(field, nested(1, name), nested(2, nested(1, integer(1, type))));
  const graph = nested(
    7,
    nested(1, nested(1, 'table'), nested(1, 'input_ids'), nested(2, output), nested(4, 'Gather')),
    nested(2, 'tiny'),
    nested(
      5,
      integer(1, size),
      integer(1, size),
      integer(2, FLOAT),
      nested(8, 'table'),
      nested(9, Buffer.from(identity.buffer)),
    ),
    value(11, 'input_ids', INT64),
    value(12, output, FLOAT),
  );
  return Buffer.concat([integer(1, 8), graph, nested(8, integer(2, 13))]);
}

export function tinyModel(weights = 'model.onnx', output = 'last_hidden_state'): Files {
  const special = (id: string) => ({ SpecialToken: { id, type_id: 0 } });
  return {
    [weights]: onnxFile(output),
    'config.json': JSON.stringify({ model_type: 'bert' }),
    'tokenizer.json': JSON.stringify({
      added_tokens: [],
      normalizer: null,
      decoder: null,
      pre_tokenizer: { type: 'Whitespace' },
      post_processor: {
        type: 'TemplateProcessing',
        single: [special('[START]'), { Sequence: { id: 'A', type_id: 0 } }, special('[END]')],
      },
      model: {
        type: 'WordPiece',
        unk_token: '[UNK]',
        continuing_subword_prefix: '##',
        vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
      },
    }),
  };
}

export function writeFiles(folder: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** How often each token went into a vector, taking the rarest as once. */
export function tokensIn(vector: Float32Array): Record<string, number> {
  const unit = Math.min(...vector.filter((value) => value > 0));
  const counts = VOCABULARY.map((token, id) => [token, Math.round(vector[id]! / unit)] as const);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}
