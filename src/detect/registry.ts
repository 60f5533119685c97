import { builtinDetector } from './builtin';
import type { Detector } from './detector';
import { embeddingDetector, type Embedder } from './embedding';

export interface DetectorNeeds {
  embedder(): Promise<Embedder>;
  /** How many earlier steps an embedding is compared with. */
  window: number;
}

export const DETECTORS = {
  builtin: () => Promise.resolve(builtinDetector),
  embedding: async (needs) => embeddingDetector(await needs.embedder(), needs.window),
} satisfies Record<string, (needs: DetectorNeeds) => Promise<Detector>>;

export type DetectorName = keyof typeof DETECTORS;
