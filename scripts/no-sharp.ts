/** Stands in for `sharp`, which @huggingface/transformers imports even when it only reads text. */
export default function sharp(): never {
  throw new Error('ThinkScope does not process images.');
}
