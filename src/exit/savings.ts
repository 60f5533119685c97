import { estimateTokens } from '../trace/tokens';
import { codePointLength } from '../trace/code-points';
import type { AnnotatedTrace, Exit } from './annotated-trace';
import type { Place } from './policy';

export type Costed = Pick<AnnotatedTrace, 'steps' | 'probes' | 'tokens' | 'reply'>;

/** The share of tokens saved by stopping at `place`, after paying for the probes that were read. */
export function savedShare(
  trace: Costed,
  place: Place,
  probeAtPlace: number | undefined,
  probesUsed: number[],
): Exit['saved'] {
  const { total, source } = trace.tokens;
  if (total === 0) return null;

  const step = trace.steps[place.step - 1];
  const counted =
    (probeAtPlace === undefined ? undefined : trace.probes[probeAtPlace]?.token_position) ??
    (step?.end === place.offset ? step.token_position : undefined);
  const length = (trace.steps.at(-1)?.end ?? 0) + codePointLength(trace.reply);
  let cost = counted ?? (total * place.offset) / Math.max(1, length);
  let estimated = counted === undefined || source === 'estimate';

  for (const probe of probesUsed.flatMap((index) => trace.probes[index] ?? [])) {
    cost += probe.tokens?.length ?? estimateTokens(`{${probe.answer}}`);
    estimated ||= !probe.tokens;
  }
  return { share: Math.round((1 - cost / total) * 1e4) / 1e4, estimated };
}
