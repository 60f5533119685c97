import { presetThresholds } from '../../../src/exit/thresholds';

export const STEP_LENGTH = 100;

export const defaults = presetThresholds({ name: 'builtin', threshold: 0.5 });

/** A trace of equal steps with the given scores, as `replay` takes it. */
export function syntheticTrace(scores, { probes = [], stated = {} } = {}) {
  const steps = scores.map((redundancy, index) => {
    const end = (index + 1) * STEP_LENGTH;
    const start = end - STEP_LENGTH;
    return { text: '', start, end, closed_at: end, redundancy, stated: stated[index + 1] ?? null };
  });
  return { steps, probes, reply: '', tokens: { total: 10 * scores.length, source: 'recorded' } };
}

export function probeAtStep(step, answer, confidence) {
  return { step, offset: step * STEP_LENGTH, answer, confidence };
}
