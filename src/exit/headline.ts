import { excerpt } from '../trace/code-points';
import { counted, percent } from '../trace/wording';
import type { AnnotatedTrace, Exit } from './annotated-trace';
import type { Outline } from './outline';
import type { Thresholds } from './thresholds';

export interface Headline {
  /** Whether the model could have stopped, where, and at what gain. */
  exit: string;
  firstStated: string | null;
  /** The detector, policy and thresholds behind it. */
  method: string;
}

const ANSWER_LENGTH = 30;

export function headline(trace: AnnotatedTrace, exit: Exit): Headline {
  const first = trace.first_stated;
  return {
    exit: describeExit(trace, exit),
    firstStated:
      first &&
      `Answer first stated at step ${first.step}, ${percent(first.share_after)} of the text follows`,
    method: describeMethod(trace, exit),
  };
}

/** "63%", or "~63%" for an estimate. */
export function formatSaved(saved: NonNullable<Exit['saved']>): string {
  return `${saved.estimated ? '~' : ''}${percent(saved.share)}`;
}

export function formatTokens({ total, source }: AnnotatedTrace['tokens']): string {
  return `${source === 'estimate' ? '~' : ''}${total.toLocaleString('en-US')}`;
}

export function describeMethod(
  { detector, probes }: Pick<Outline, 'detector' | 'probes'>,
  exit: Exit,
): string {
  const { thresholds: limits } = exit;
  const scorer = detector.embedder ? ` (${detector.embedder}, k = ${detector.window ?? 1})` : '';
  const flags = limits.redundancy === null ? 'no threshold set' : `flags ≥ ${limits.redundancy}`;
  const rule = exit.imported
    ? 'as decided by the program that wrote the file'
    : describeRule(probes, limits);
  return `Detector ${detector.name}${scorer}, ${flags} · policy ${exit.policy}: ${rule}`;
}

/** Names only the tests that can be made with what the trace has. */
function describeRule(probes: Outline['probes'], limits: Thresholds): string {
  const placed = probes.filter(({ offset }) => offset !== undefined);
  const tests = placed.some(({ confidence }) => confidence !== null)
    ? [
        `confidence ≥ ${limits.confidence}`,
        `drop ≤ ${limits.epsilon}`,
        `window ${limits.window}`,
        `from step ${limits.min_step}`,
      ]
    : [
        `${placed.length > 0 ? 'probed' : 'stated'} answers with no confidence`,
        `window ${limits.window}`,
      ];
  return [
    ...tests,
    ...(limits.trigger === 'current' ? ['cut after the flagged step'] : []),
    ...(limits.answer_match < 1 ? [`answers ≥ ${limits.answer_match} alike`] : []),
    limits.loop_run > 0
      ? `loops of ${limits.loop_run} after step ${limits.loop_min_step} at confidence ≥ ${limits.loop_min_confidence}`
      : 'loop breaker off',
    ...(probes.length > 0 && placed.length === 0
      ? ['probes unused: none has an offset or step in the thinking']
      : []),
  ].join(', ');
}

function describeExit(trace: AnnotatedTrace, exit: Exit): string {
  if (trace.status === 'withheld') return 'The provider withheld the thinking';
  if (trace.steps.length === 0) return 'The model did not think before it replied';

  if (exit.kind === 'none') {
    if (trace.probes.some(({ offset }) => offset !== undefined)) {
      return `No verified exit in ${counted(trace.steps.length, 'step')}: the probes never passed the test`;
    }
    const stated = trace.steps.some((step) => step.stated !== null);
    const reason = stated ? 'the stated answer never held through repeats' : 'no answer is stated';
    return `No exit in ${counted(trace.steps.length, 'step')}: ${reason}`;
  }

  const name = { verified: 'Verified', loop: 'Loop', candidate: 'Candidate' }[exit.kind];
  const inside = (exit.offset ?? Infinity) < (trace.steps[exit.kept_steps - 1]?.end ?? 0);
  const place = `${inside ? 'in' : 'after'} step ${exit.kept_steps} of ${trace.steps.length}`;
  const effects = [describeSaving(exit), describeAnswer(trace, exit)].filter(Boolean).join(', ');
  return `${name} exit ${place}${effects && `: ${effects}`}`;
}

function describeSaving({ saved }: Exit): string | null {
  if (!saved) return null;
  if (Math.round(100 * saved.share) === 0) return 'no saving';
  if (saved.share > 0) return `${formatSaved(saved)} fewer tokens`;
  return `${formatSaved({ ...saved, share: -saved.share })} more tokens with its probes`;
}

function describeAnswer(trace: AnnotatedTrace, exit: Exit): string | null {
  const graded = trace.answers.find(({ text }) => text === exit.answer);
  if (!graded) return null;
  const noun = exit.probe === null ? 'stated answer' : 'answer';
  if (graded.final) return `same ${noun}`;
  const answer = excerpt(graded.text, ANSWER_LENGTH);
  const verdict = graded.verdict === 'unknown' ? '' : ` (${graded.verdict})`;
  if (trace.answer === null) return `${noun} ${answer}${verdict}, where the full trace gives none`;
  return `but ${noun} ${answer}${verdict} instead of ${excerpt(trace.answer, ANSWER_LENGTH)}`;
}
