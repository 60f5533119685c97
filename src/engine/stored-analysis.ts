import { grade } from '../answers/equality';
import type { Detector } from '../detect/detector';
import { annotate } from '../exit/annotate';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { DEFAULT_POLICY } from '../exit/policies';
import { replay } from '../exit/replay';
import { presetThresholds } from '../exit/thresholds';
import type { PartialAnnotations } from '../formats/shapes/annotated';
import type { Trace } from '../trace/trace';

/** Works out the fields that another program's annotated trace leaves out, and keeps its own. */
export async function completeAnnotations(
  trace: Trace,
  stored: PartialAnnotations,
): Promise<AnnotatedTrace> {
  const detector: Detector = {
    info: { name: 'unnamed', threshold: 0.5 },
    start() {
      let next = 0;
      return () => {
        const { redundancy = null, repeats = null } = stored.steps[next++] ?? {};
        return { redundancy, repeats };
      };
    },
  };
  const thresholds = presetThresholds(detector.info);
  const worked = await annotate(trace, { detector, policy: DEFAULT_POLICY, thresholds });
  const steps = worked.steps.map((step, index) => {
    const own = stored.steps[index];
    return { ...own, ...step, similarity: own?.similarity ?? null };
  });
  if (!stored.exit) return { ...stored, ...worked, steps };

  const { policy, kind, kept_steps, probe, probes_used } = stored.exit;
  const probed = probe === null ? undefined : worked.probes[probe];
  const cut = probed?.offset ?? steps[kept_steps - 1]?.end ?? 0;
  const exit = {
    ...stored.exit,
    ...worked.exit,
    ...{ policy, kind, kept_steps, probe, probes_used },
    offset: kind === 'none' ? null : cut,
    answer: probed?.answer ?? null,
    saved: null,
  };
  return { ...stored, ...worked, steps, exit };
}

/** Puts new scores, and the exit that follows from them, on a stored trace, keeping everything else that it holds. */
export function withNewScores(stored: AnnotatedTrace, fresh: AnnotatedTrace): AnnotatedTrace {
  const steps = stored.steps.map((step, index) => {
    const { redundancy = null, repeats = null } = fresh.steps[index] ?? {};
    return { ...step, redundancy, repeats };
  });
  const rescored = { ...stored, detector: fresh.detector, steps };
  return { ...rescored, exit: replay(rescored, fresh.exit.thresholds).exit };
}

/** Grades a stored trace against another gold answer. A verdict that the user corrected stands. */
export function withNewGold(stored: AnnotatedTrace, { gold, fields }: Trace): AnnotatedTrace {
  const verdictOn = (answer: string | null) => grade(answer, gold, stored.question);
  const answers = stored.answers.map((answer) => ({ ...answer, verdict: verdictOn(answer.text) }));
  const regraded = { ...stored, gold, fields, answers };
  const verdict = verdictOn(stored.answer);
  return stored.annotations?.verdict
    ? { ...regraded, annotations: { ...stored.annotations, graded_verdict: verdict } }
    : { ...regraded, verdict };
}
