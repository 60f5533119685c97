import type { FetchFile } from './hub';
import type { Precision } from './options';
import { lastNamePart } from './presets';

const FILE_NAMES: Record<Precision, string> = { q8: 'model_quantized.onnx', fp32: 'model.onnx' };

/** What follows `optimum-cli` to export a model, with its own pooling, to `folder`. */
export function conversionArguments(model: string, folder: string): string[] {
  const asEmbedder = ['--library-name', 'sentence_transformers', '--task', 'feature-extraction'];
  return ['export', 'onnx', '--model', model, ...asEmbedder, folder];
}

export function conversionAdvice(model: string): string {
  const command = conversionArguments(model, `${lastNamePart(model)}-onnx`)
    .map((word) => (/^[\w./-]+$/.test(word) ? word : `"${word}"`))
    .join(' ');
  return (
    'Convert it with `pip install "optimum-onnx[onnxruntime]" sentence-transformers` and ' +
    `\`optimum-cli ${command}\`, then use that folder as the embedder.`
  );
}

/** The first ONNX file among `precisions`, in the hub's layout or in optimum's. */
export async function findWeights(
  model: string,
  precisions: Precision[],
  fetchFile: FetchFile,
): Promise<string> {
  const names = precisions.map((precision) => FILE_NAMES[precision]);
  for (const file of names.flatMap((name) => [`onnx/${name}`, name])) {
    if (!(await fetchFile(file))) continue;
    // Weights over 2 GB lie beside the graph, in one file or several.
    let chunk = 0;
    while (await fetchFile(`${file}_data${chunk ? `_${chunk}` : ''}`)) chunk++;
    return file;
  }
  throw new Error(
    precisions.includes('fp32')
      ? `${model} has no ONNX weights (${names.join(' or ')}). ${conversionAdvice(model)}`
      : `${model} has no quantised ONNX weights (${names.join()}); leave the precision unset.`,
  );
}
