import { grade } from '../answers/equality';
import { applyEdits, editsOf } from '../annotations/apply-edits';
import type { Detector } from '../detect/detector';
import { annotate, type Method } from '../exit/annotate';
import type { AnnotatedTrace, Exit } from '../exit/annotated-trace';
import { replay } from '../exit/replay';
import { presetThresholds } from '../exit/thresholds';
import type { PartialAnnotations } from '../formats/shapes/annotated';
import type { Trace } from '../trace/trace';

/**
 * Works out the fields that another program's annotated trace leaves out, and keeps its own.
 * `method` scores its steps if none has a score.
 */
export async function completeAnnotations(
  trace: Trace,
  stored: PartialAnnotations,
  method: Method,
): Promise<AnnotatedTrace> {
  const scored = stored.steps.some(({ redundancy }) => typeof redundancy === 'number');
  const detector = scored ? storedScores(stored) : method.detector;
  const thresholds = { ...presetThresholds(detector.info), ...stored.exit?.thresholds };
  const worked = await annotate(trace, { ...method, detector, thresholds });

  const steps = worked.steps.map((step, index) => {
    const own = stored.steps[index];
    return { ...own, ...step, similarity: own?.similarity ?? null };
  });
  const { annotations, tokens = worked.tokens, embedder = null, exit, ...others } = stored;
  const completed = { ...others, ...worked, tokens, embedder, steps };
  completed.exit = exit ? importedExit(completed, exit) : replay(completed, thresholds).exit;
  const labels = steps.flatMap(({ start, end, label }) => (label ? { start, end, label } : []));
  return applyEdits(
    completed,
    editsOf({ ...annotations, labels: [...labels, ...(annotations?.labels ?? [])] }),
  );
}

function storedScores({ detector, steps }: PartialAnnotations): Detector {
  return {
    info: { name: 'unnamed', threshold: 0.5, ...detector },
    start() {
      let next = 0;
      return () => {
        const { redundancy = null, repeats = null } = steps[next++] ?? {};
        return { redundancy, repeats };
      };
    },
  };
}

function importedExit(
  { steps, probes, exit: own }: AnnotatedTrace,
  stored: NonNullable<PartialAnnotations['exit']>,
): Exit {
  const { kind, kept_steps, probe, probes_used } = stored;
  if (kept_steps > steps.length)
    throw new Error(`its exit keeps ${kept_steps} steps of ${steps.length}`);
  const absent = [probe, ...probes_used].find((index) => index !== null && index >= probes.length);
  if (absent !== undefined)
    throw new Error(`its exit names probe ${absent}, which it does not have`);

  const probed = probe === null ? undefined : probes[probe];
  return {
    ...stored,
    offset: kind === 'none' ? null : (probed?.offset ?? steps[kept_steps - 1]?.end ?? 0),
    answer: probed?.answer ?? null,
    saved: null,
    candidates: [],
    thresholds: own.thresholds,
    imported: true,
  };
}

/** Puts new scores, and the exit that follows from them, on a stored trace. */
export function withNewScores(stored: AnnotatedTrace, fresh: AnnotatedTrace): AnnotatedTrace {
  const steps = stored.steps.map((step, index) => {
    const { redundancy = null, repeats = null, merged } = fresh.steps[index] ?? {};
    return { ...step, redundancy, repeats, merged };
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
