import type { Detector, StepScore } from './detector';

export interface Embedder {
  name: string;
  /** The cosine from which a step is redundant. It fits this embedder alone; null if unknown. */
  threshold: number | null;
  isPuma: boolean;
  /** A unit vector. Calls made together may share one request to a server. */
  embed(text: string): Promise<Float32Array>;
}

/** Enough to save round trips to a server, few enough that cancelling is prompt. */
const TEXTS_AT_ONCE = 8;

/** As many vectors as an embedder is sure to remember. */
const PREPARED_STEPS = 1000;

/** A blank step has no direction, and servers refuse it. */
type StepVector = Float32Array | null;

async function embedStep(embedder: Embedder, text: string): Promise<StepVector> {
  return text.trim() ? embedder.embed(text) : null;
}

/** For unit vectors. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return Math.max(-1, Math.min(1, sum));
}

/** PUMA's rule: a step scores its highest cosine to the `window` steps before it. */
export function embeddingDetector(embedder: Embedder, window: number): Detector {
  return {
    info: {
      name: 'embedding',
      threshold: embedder.threshold,
      embedder: embedder.name,
      window,
      puma_embedder: embedder.isPuma,
    },
    // The embedder remembers its vectors, and a server takes several texts in one request.
    prepare: (texts) => stepSimilarities(embedder, texts.slice(0, PREPARED_STEPS)),
    start() {
      const recent: { step: number; vector: StepVector }[] = [];
      let steps = 0;
      return async ({ text }) => {
        const vector = await embedStep(embedder, text);
        let best: StepScore = { redundancy: null, repeats: null };
        for (const earlier of recent) {
          const redundancy = vector && earlier.vector && cosine(vector, earlier.vector);
          if (redundancy !== null && redundancy >= (best.redundancy ?? -1)) {
            best = { redundancy, repeats: earlier.step };
          }
        }
        recent.push({ step: ++steps, vector });
        if (recent.length > window) recent.shift();
        return best;
      };
    },
  };
}

/** Each text's cosine to the one before it. */
export async function stepSimilarities(
  embedder: Embedder,
  texts: string[],
  options: { signal?: AbortSignal; onProgress?: (done: number) => void } = {},
): Promise<(number | null)[]> {
  const similarities: (number | null)[] = [];
  let previous: StepVector = null;
  for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
    options.signal?.throwIfAborted();
    const batch = texts.slice(start, start + TEXTS_AT_ONCE);
    for (const vector of await Promise.all(batch.map((text) => embedStep(embedder, text)))) {
      similarities.push(vector && previous && cosine(vector, previous));
      previous = vector;
    }
    options.onProgress?.(similarities.length);
  }
  return similarities;
}
