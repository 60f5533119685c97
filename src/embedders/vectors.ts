import type { Pooling } from './options';

/** One vector, of any length, from a matrix with a row of `width` numbers for each token. */
export function pool(tokens: Float32Array, width: number, pooling: Pooling): Float32Array {
  if (pooling === 'cls') return tokens.subarray(0, width);
  if (pooling === 'last_token') return tokens.subarray(-width);
  const sum = new Float32Array(width);
  for (let row = 0; row < tokens.length; row += width) {
    for (let i = 0; i < width; i++) sum[i]! += tokens[row + i]!;
  }
  return sum;
}

export function unitVector(vector: Float32Array, model: string): Float32Array {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (!(length > 0 && length < Infinity)) {
    throw new Error(`${model} gave a vector that is zero or not a number.`);
  }
  return vector.map((value) => value / length);
}
