import type { Detector } from '../detector';
import { loadModel } from './model';
import weights from './weights.json';

/** A trained classifier: its score is the probability that a step adds nothing. */
export const builtinDetector: Detector = {
  info: { name: 'builtin', threshold: 0.5 },
  start: loadModel(weights),
};
