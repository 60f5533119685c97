import { grade, sameAnswer } from '../answers/equality';
import { finalAnswer } from '../answers/final-answer';
import { firstStatedStep } from '../answers/first-stated';
import { trackAnswers } from '../answers/stated-answer';
import type { Detector } from '../detect/detector';
import { cutSteps, locateSteps, mergeShortLastStep, type CutStep } from '../trace/segmenter';
import { estimateTokens } from '../trace/tokens';
import { counted } from '../trace/wording';
import type { Probe, Step, Trace } from '../trace/trace';
import { FORMAT_VERSION, type AnnotatedStep, type AnnotatedTrace } from './annotated-trace';
import type { Outline, OutlineStep } from './outline';
import type { Policy } from './policy';
import { unmergedSteps } from './recording';
import { replay } from './replay';
import type { Thresholds } from './thresholds';

export interface Method {
  detector: Detector;
  policy: Policy;
  thresholds: Thresholds;
}

/**
 * Cuts a trace into steps, scores them, grades its answers and replays the policy on it. `known` is
 * the outline of an earlier result for this trace and detector, which spares the slow parts.
 */
export async function annotate(
  trace: Trace,
  method: Method,
  known?: Outline,
): Promise<AnnotatedTrace> {
  const { id, model, question, context, images, gold, reasoning, reply, status, fields } = trace;
  const closed = closedSteps(trace);
  const scores = known
    ? unmergedSteps(known.steps)
    : await scoreSteps(trace.question, closed, method.detector);
  const steps = shownSteps(closed, scores);
  const probes = trace.probes.map((probe) => placeAtStep(probe, unmergedSteps(steps)));
  const { answer, verdict, first_stated, answers } = known ?? readAnswers(trace, steps);
  const tokens: AnnotatedTrace['tokens'] =
    trace.recordedTokens === undefined
      ? { total: estimateTokens(reasoning) + estimateTokens(reply), source: 'estimate' }
      : { total: trace.recordedTokens, source: 'recorded' };

  return {
    thinkscope: FORMAT_VERSION,
    id,
    model,
    question,
    ...(context === undefined ? {} : { context }),
    ...(images === undefined ? {} : { images }),
    gold,
    reasoning,
    reply,
    status,
    answer,
    verdict,
    first_stated,
    tokens,
    detector: method.detector.info,
    embedder: null,
    steps,
    probes,
    answers,
    exit: replay({ steps, probes, tokens, reply }, method.thresholds, method.policy).exit,
    fields,
  };
}

type Score = Pick<AnnotatedStep, 'redundancy' | 'repeats' | 'stated'>;

function closedSteps({ reasoning, givenSteps }: Trace): { cut: CutStep[] } | { given: Step[] } {
  if (!givenSteps) return { cut: cutSteps(reasoning) };
  const given = locateSteps(reasoning, givenSteps);
  if (!given) throw new Error('its steps are not part of its reasoning');
  return { given };
}

type ClosedSteps = ReturnType<typeof closedSteps>;

async function scoreSteps(question: string, closed: ClosedSteps, detector: Detector) {
  const score = detector.start(question);
  const statedIn = trackAnswers(question);
  const scores: Score[] = [];
  const texts = ('cut' in closed ? closed.cut : closed.given).map(({ text }) => text);
  await detector.prepare?.(texts);
  for (const text of texts) {
    const stated = statedIn(text);
    const { redundancy, repeats } = await score({ text, stated });
    scores.push({ redundancy, repeats, stated });
  }
  return scores;
}

/** A short last step is merged after scoring, and shows only the answer that it states. */
function shownSteps(closed: ClosedSteps, scores: Score[]): AnnotatedStep[] {
  const steps = 'cut' in closed ? mergeShortLastStep(closed.cut) : closed.given;
  const shown = steps.map(({ text, kind, start, end, closed_at }, index): AnnotatedStep => {
    const { redundancy = null, repeats = null, stated = null } = scores[index] ?? {};
    return { text, kind, start, end, closed_at, redundancy, repeats, similarity: null, stated };
  });
  const [head, tail] = 'cut' in closed ? closed.cut.slice(steps.length - 1) : [];
  const last = shown.at(-1);
  if (head && tail && last) {
    const { redundancy = null, stated = null } = scores.at(-1) ?? {};
    last.merged = {
      head: { end: head.end, stated: last.stated },
      tail: { start: tail.start, closed_at: tail.closed_at, redundancy, stated },
    };
    last.stated = stated ?? last.stated;
  }
  return shown;
}

function readAnswers(trace: Trace, steps: AnnotatedStep[]) {
  const answer = finalAnswer(trace);
  return {
    answer,
    verdict: grade(answer, trace.gold, trace.question),
    first_stated: firstStated(trace.question, steps, answer),
    answers: gradeAnswers(trace, steps, answer),
  };
}

function placeAtStep(probe: Probe, steps: OutlineStep[]): Probe {
  if (probe.step === undefined) return probe;
  const step = steps[probe.step - 1];
  if (!step)
    throw new Error(
      `a probe names step ${probe.step}, but it has ${counted(steps.length, 'step')}`,
    );
  return { ...probe, offset: step.end };
}

function firstStated(question: string, steps: AnnotatedStep[], answer: string | null) {
  const step = answer === null ? null : firstStatedStep(question, steps, answer);
  if (step === null) return null;
  const shareAfter = 1 - (steps[step - 1]?.end ?? 0) / (steps.at(-1)?.end || 1);
  return { step, share_after: Math.round(shareAfter * 1e4) / 1e4 };
}

function gradeAnswers(trace: Trace, steps: AnnotatedStep[], final: string | null) {
  const texts = new Set(trace.probes.map(({ answer }) => answer));
  for (const { stated } of unmergedSteps(steps)) if (stated) texts.add(stated);
  texts.delete('');
  return [...texts].map((text) => ({
    text,
    verdict: grade(text, trace.gold, trace.question),
    final: final !== null && sameAnswer(text, final),
  }));
}
