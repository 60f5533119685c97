import { replay } from '../../../src/exit/replay';
import { defaults, probeAtStep, STEP_LENGTH, syntheticTrace } from '../exit/synthetic';

/** An annotated trace of equal steps whose right answer is 7. */
export function annotated(scores, { probes = [], stated = {}, thresholds = {}, ...rest } = {}) {
  const recording = syntheticTrace(scores, { probes, stated });
  const texts = new Set([...probes.map(({ answer }) => answer), ...Object.values(stated)]);
  const text = 'x'.repeat(STEP_LENGTH);
  return {
    ...recording,
    id: 'sample',
    model: null,
    question: 'What is 3 + 4?',
    gold: '7',
    reasoning: text.repeat(scores.length),
    status: 'complete',
    answer: '7',
    verdict: 'right',
    first_stated: null,
    detector: { name: 'builtin', threshold: 0.5 },
    embedder: null,
    steps: recording.steps.map((step) => ({
      ...step,
      text,
      kind: 'calculate',
      repeats: null,
      similarity: null,
    })),
    answers: [...texts].map((answer) => ({
      text: answer,
      verdict: answer === '7' ? 'right' : 'wrong',
      final: answer === '7',
    })),
    exit: replay(recording, { ...defaults, min_step: 1, ...thresholds }).exit,
    fields: {},
    ...rest,
  };
}

/** Unsure and wrong at step 1, then sure and right: verified at step 4 of 8. */
export function settling(overrides = {}) {
  return annotated([0.1, 0.2, 0.3, 0.9, 0.9, 0.9, 0.2, 0.2], {
    probes: [
      probeAtStep(1, '8', 0.6),
      probeAtStep(3, '7', 0.99),
      probeAtStep(4, '7', 0.999),
      probeAtStep(5, '7', 0.999),
    ],
    ...overrides,
  });
}
