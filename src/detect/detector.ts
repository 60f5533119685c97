/** Names a detector in every exit, chart and export. */
export interface DetectorInfo {
  name: string;
  /** A score from here up is flagged. Null when nobody has calibrated one: nothing is flagged. */
  threshold: number | null;
  /** For `embedding`: the embedder, and how many earlier steps each step is compared with. */
  embedder?: string;
  window?: number;
  /** Whether this is PUMA's own embedder, the only one that its published thresholds fit. */
  puma_embedder?: boolean;
}

export interface StepToScore {
  text: string;
  /** The answer that the step states, if any. Equal answers have one spelling within a trace. */
  stated: string | null;
}

export interface StepScore {
  /** A probability with `builtin`, a cosine with `embedding`; null where there is no score. */
  redundancy: number | null;
  /** The step that this one most repeats, from 1; 0 is the question. */
  repeats: number | null;
}

/** Scores one trace's steps in order, each against those before it. */
export type StepScorer = (step: StepToScore) => StepScore | Promise<StepScore>;

export interface Detector {
  info: DetectorInfo;
  /** Told of a finished trace's steps beforehand, to do per-step work in batches. */
  prepare?(texts: string[]): Promise<unknown>;
  start(question: string): StepScorer;
}
