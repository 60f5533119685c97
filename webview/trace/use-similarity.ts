import { useMemo, useState } from 'preact/hooks';
import type { Progress, SimilarityResult, ViewerHost } from '../../src/engine/viewer-api';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { useRequest } from '../hooks/use-request';

export type Similarity = SimilarityResult | { pending: Progress };

/** The record's similarity curve or, when it has none, the host's. Null where there can be none. */
export function useSimilarity(
  host: Pick<ViewerHost, 'similarity'>,
  index: number,
  trace: AnnotatedTrace,
  progress: Progress | null,
): Similarity | null {
  const recorded = useMemo(() => {
    const values = trace.steps.map((step) => step.similarity);
    const embedder = trace.embedder ?? 'an unnamed embedder';
    return values.some((value) => value !== null) ? { embedder, values } : null;
  }, [trace]);
  const isNeeded = !recorded && trace.steps.length > 1;
  const asked = useRequest(isNeeded ? index : null, (wanted) => host.similarity(wanted));
  const [earlierProgress] = useState(progress);

  if (!isNeeded) return recorded;
  if (asked) return asked.value ?? { missing: asked.error ?? '' };
  const isOurs = progress !== null && progress !== earlierProgress;
  return { pending: isOurs ? progress : { message: 'Measuring similarity…' } };
}
