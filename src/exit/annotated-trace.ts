import type { Annotations, Label } from '../annotations/annotations';
import type { Verdict } from '../answers/equality';
import type { DetectorInfo, StepScore } from '../detect/detector';
import type { Probe, Status, Step } from '../trace/trace';
import type { ExitKind } from './policy';
import type { Thresholds } from './thresholds';

/** The record that `analyze --json` prints and the viewer shows. See docs/formats.md. */
export interface AnnotatedTrace {
  thinkscope: typeof FORMAT_VERSION;
  id: string;
  model: string | null;
  question: string;
  context?: string;
  images?: string[];
  gold: string | null;
  reasoning: string;
  reply: string;
  status: Status;
  /** The answer that the trace ends on, and how it compares with `gold`. */
  answer: string | null;
  verdict: Verdict;
  /** Where the text first states `answer`, and the share of the thinking after that step. */
  first_stated: { step: number; share_after: number } | null;
  /** Tokens in the thinking and the reply. */
  tokens: { total: number; source: 'recorded' | 'tokenizer' | 'estimate' };
  detector: DetectorInfo;
  /** The embedder behind the steps' `similarity`. */
  embedder: string | null;
  steps: AnnotatedStep[];
  probes: Probe[];
  /** Each distinct stated or probed answer. */
  answers: GradedAnswer[];
  exit: Exit;
  /** The input record's other fields. */
  fields: Record<string, unknown>;
  /** What the user has said of the trace. A corrected verdict is also in `verdict`. */
  annotations?: Annotations;
}

export const FORMAT_VERSION = 1;

export interface AnnotatedStep extends Step, StepScore {
  /** The embedder's cosine to the step before. */
  similarity: number | null;
  /** The answer that the step's text states. */
  stated: string | null;
  /** Tokens up to the step's end, when the user gave a tokenizer. */
  token_position?: number;
  /** The user's own judgement of the step. */
  label?: Label;
  /** On a last step that has a short one joined to it: how the two differed when they closed. */
  merged?: {
    head: Pick<AnnotatedStep, 'end' | 'stated'>;
    tail: Pick<AnnotatedStep, 'start' | 'closed_at' | 'redundancy' | 'stated'>;
  };
}

export interface GradedAnswer {
  text: string;
  /** Against `gold`. */
  verdict: Verdict;
  /** Whether it equals the answer that the trace ends on. */
  final: boolean;
}

export interface Exit {
  policy: string;
  kind: ExitKind;
  /** The steps that begin before the cut; all of them without an exit. */
  kept_steps: number;
  /** Indexes `probes`. */
  probe: number | null;
  probes_used: number[];
  /** The cut, in `reasoning`. A probe's cut may fall inside the last kept step. */
  offset: number | null;
  /** The probed or stated answer that the exit would submit. */
  answer: string | null;
  /** The share of all tokens saved by submitting `answer`, less the tokens of the probes read. */
  saved: { share: number; estimated: boolean } | null;
  /** The steps in or after which the policy would ask for a probe. */
  candidates: number[];
  thresholds: Thresholds;
  /** Another program decided it, so `thresholds` only serve to decide it again. */
  imported?: boolean;
}
