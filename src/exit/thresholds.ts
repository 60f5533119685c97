import * as z from 'zod';
import type { Label } from '../annotations/annotations';
import type { DetectorInfo } from '../detect/detector';

const share = z.number().min(0).max(1);
const count = z.int().min(0);

/** Declared once: the CLI's flags, the viewer's controls and the file format all read this. */
export const thresholdsSchema = z.object({
  redundancy: z.number().min(-1).max(1).nullable().meta({
    title: 'Redundancy',
    description: 'A step that scores this or more is flagged as redundant',
  }),
  trigger: z.enum(['previous', 'current']).meta({
    title: 'Candidate',
    description: 'Which step a flagged step makes a candidate: the previous one, or itself',
  }),
  confidence: share.meta({
    title: 'Confidence',
    description: "The least confidence of a window's first probe",
  }),
  epsilon: share.meta({
    title: 'Confidence drop',
    description: "How far a later probe's confidence may fall below the first",
  }),
  window: count.min(1).meta({
    title: 'Window',
    description: 'How many candidates in a row must give the same answer',
  }),
  min_step: count.meta({
    title: 'Earliest step',
    description: 'No verified or loop exit before this step',
  }),
  answer_match: share.meta({
    title: 'Answer match',
    description: 'How alike two answers must be to count as the same; 1 means identical',
  }),
  loop_run: count.meta({
    title: 'Loop length',
    description: 'This many flagged steps in a row are a loop; 0 turns the loop breaker off',
  }),
  loop_min_step: count.meta({
    title: 'Loops after step',
    description: 'Look for loops only after this step',
  }),
  loop_min_confidence: share.meta({
    title: 'Loop confidence',
    description: 'A loop exit needs an earlier candidate with this confidence',
  }),
});

export type Thresholds = z.infer<typeof thresholdsSchema>;

const PUBLISHED: Thresholds = {
  redundancy: 0.35,
  trigger: 'previous',
  confidence: 0.98,
  epsilon: 0.03,
  window: 2,
  min_step: 10,
  answer_match: 1,
  loop_run: 1,
  loop_min_step: 50,
  loop_min_confidence: 0.8,
};

/** PUMA's settings per model. Their `redundancy` belongs to PUMA's own embedder. */
export const PRESETS = {
  'r1-distill-7b': PUBLISHED,
  'nemotron-8b': PUBLISHED,
  'r1-distill-14b': { ...PUBLISHED, loop_run: 3 },
  'r1-distill-32b': { ...PUBLISHED, loop_run: 4 },
  'qwen3-30b-thinking': { ...PUBLISHED, loop_run: 0 },
  code: {
    ...PUBLISHED,
    redundancy: 0.5,
    epsilon: 0.05,
    window: 3,
    min_step: 20,
    answer_match: 0.6,
    loop_run: 3,
    loop_min_step: 65,
    loop_min_confidence: 0.7,
  },
} satisfies Record<string, Thresholds>;

export type PresetName = keyof typeof PRESETS;

/** A preset's thresholds, less those that do not carry over to this detector. */
export function presetThresholds(detector: DetectorInfo, preset?: PresetName): Thresholds {
  const published = preset ? PRESETS[preset] : PUBLISHED;
  if (detector.puma_embedder) return published;
  // `builtin` flags most late steps, so PUMA's loop rule would cut nearly every long trace.
  const breaksLoops = preset !== undefined && detector.name !== 'builtin';
  return {
    ...published,
    redundancy: detector.threshold,
    loop_run: breaksLoops ? published.loop_run : 0,
  };
}

export function isFlagged(score: number | null, thresholds: Thresholds): boolean {
  return score !== null && thresholds.redundancy !== null && score >= thresholds.redundancy;
}

/** The user's label, where there is one, overrules the detector. Policies read only the score. */
export function isRedundant(
  { label, redundancy }: { label?: Label; redundancy: number | null },
  thresholds: Thresholds,
): boolean {
  return label ? label !== 'new' : isFlagged(redundancy, thresholds);
}
