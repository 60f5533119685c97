import type { AnnotatedStep } from '../exit/annotated-trace';
import { isRedundant, type Thresholds } from '../exit/thresholds';
import type { StepKind } from '../trace/trace';
import type { Colour } from './palette';
import type { Span } from './step-axis';

export type Phase = StepKind | 'repetition';

export const PHASES: Record<Phase, { label: string; colour: Colour; opacity: number }> = {
  setup: { label: 'set-up', colour: 'blue', opacity: 0.22 },
  calculate: { label: 'calculation', colour: 'blue', opacity: 0.48 },
  doubt: { label: 'doubt', colour: 'yellow', opacity: 0.45 },
  verify: { label: 'verification', colour: 'purple', opacity: 0.45 },
  conclude: { label: 'conclusion', colour: 'green', opacity: 0.45 },
  general: { label: 'other', colour: 'muted', opacity: 0.1 },
  repetition: { label: 'repetition', colour: 'muted', opacity: 0.34 },
};

export interface PhaseSpan extends Span {
  phase: Phase;
}

export function phaseOf(step: AnnotatedStep, thresholds: Thresholds): Phase {
  return isRedundant(step, thresholds) ? 'repetition' : step.kind;
}

export function phaseLabel(step: AnnotatedStep, thresholds: Thresholds): string {
  const phase = phaseOf(step, thresholds);
  const hidesKind = phase !== step.kind && step.kind !== 'general';
  return hidesKind ? `repeated ${PHASES[step.kind].label}` : PHASES[phase].label;
}

export function phaseSpans(phases: readonly Phase[]): PhaseSpan[] {
  const spans: PhaseSpan[] = [];
  phases.forEach((phase, index) => {
    const last = spans.at(-1);
    if (last?.phase === phase) last.to++;
    else spans.push({ phase, from: index + 0.5, to: index + 1.5 });
  });
  return spans;
}
