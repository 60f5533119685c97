import { grade, sameAnswer } from '../answers/equality';
import { finalAnswer } from '../answers/final-answer';
import { firstStatedStep } from '../answers/first-stated';
import { trackAnswers } from '../answers/stated-answer';
import type { Detector } from '../detect/detector';
import { cutSteps, locateSteps, mergeShortLastStep } from '../trace/segmenter';
import { estimateTokens } from '../trace/tokens';
import type { Probe, Step, Trace } from '../trace/trace';
import { FORMAT_VERSION, type AnnotatedStep, type AnnotatedTrace } from './annotated-trace';
import type { Policy } from './policy';
import { replay } from './replay';
import type { Thresholds } from './thresholds';

export interface Method {
  detector: Detector;
  policy: Policy;
  thresholds: Thresholds;
}

/** Cuts a trace into steps, scores them, grades its answers and replays the policy on it. */
export async function annotate(trace: Trace, method: Method): Promise<AnnotatedTrace> {
  const { id, model, question, context, images, gold, reasoning, reply, status, fields } = trace;
  const steps = await scoreSteps(trace, method.detector);
  const probes = trace.probes.map((probe) => placeAtStep(probe, steps));
  const answer = finalAnswer(trace);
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
    verdict: grade(answer, gold, question),
    first_stated: firstStated(question, steps, answer),
    tokens,
    detector: method.detector.info,
    embedder: null,
    steps,
    probes,
    answers: gradeAnswers(trace, steps, answer),
    exit: replay({ steps, probes, tokens, reply }, method.thresholds, method.policy).exit,
    fields,
  };
}

async function scoreSteps(trace: Trace, detector: Detector): Promise<AnnotatedStep[]> {
  const score = detector.start(trace.question);
  const statedIn = trackAnswers(trace.question);
  const scoreInOrder = async <T extends Step>(steps: T[]) => {
    const scored: (T & AnnotatedStep)[] = [];
    for (const step of steps) {
      const stated = statedIn(step.text);
      const { redundancy, repeats } = await score({ text: step.text, stated });
      scored.push(Object.assign(step, { redundancy, repeats, similarity: null, stated }));
    }
    return scored;
  };

  if (trace.givenSteps) return scoreInOrder(givenSteps(trace.reasoning, trace.givenSteps));
  const closed = await scoreInOrder(cutSteps(trace.reasoning));
  const shown = mergeShortLastStep(closed).map(
    ({ text, kind, start, end, closed_at, redundancy, repeats, similarity, stated }) => ({
      text,
      kind,
      start,
      end,
      closed_at,
      redundancy,
      repeats,
      similarity,
      stated,
    }),
  );
  const last = shown.at(-1);
  if (last) last.stated = closed.at(-1)?.stated ?? last.stated;
  return shown;
}

function givenSteps(reasoning: string, texts: string[]): Step[] {
  const steps = locateSteps(reasoning, texts);
  if (!steps) throw new Error('its steps are not part of its reasoning');
  return steps;
}

function placeAtStep(probe: Probe, steps: Step[]): Probe {
  if (probe.step === undefined) return probe;
  const step = steps[probe.step - 1];
  if (!step)
    throw new Error(`a probe names step ${probe.step}, but there are ${steps.length} steps`);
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
  for (const { stated } of steps) if (stated) texts.add(stated);
  texts.delete('');
  return [...texts].map((text) => ({
    text,
    verdict: grade(text, trace.gold, trace.question),
    final: final !== null && sameAnswer(text, final),
  }));
}
