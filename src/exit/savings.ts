import { estimateTokens } from '../trace/tokens';
import type { Exit } from './annotated-trace';
import type { Outline } from './outline';
import type { Place } from './policy';

export type Costed = Pick<Outline, 'steps' | 'probes' | 'tokens' | 'reply'>;

/** How many tokens the model had written by `place`, where `probe` was taken if there is one. */
export function tokensBefore(
  trace: Costed,
  place: Place,
  probe: number | null,
): { count: number; estimated: boolean } {
  const step = trace.steps[place.step - 1];
  const counted =
    (probe === null ? undefined : trace.probes[probe]?.token_position) ??
    (step?.end === place.offset ? step.token_position : undefined);
  const length = (trace.steps.at(-1)?.end ?? 0) + trace.reply.length;
  return {
    count: counted ?? (trace.tokens.total * place.offset) / Math.max(1, length),
    estimated: counted === undefined || trace.tokens.source === 'estimate',
  };
}

/** The share of tokens saved by stopping at `place`, after paying for the probes that were read. */
export function savedShare(
  trace: Costed,
  place: Place,
  probeAtPlace: number | null,
  probesUsed: number[],
): Exit['saved'] {
  if (trace.tokens.total === 0) return null;
  let { count: cost, estimated } = tokensBefore(trace, place, probeAtPlace);
  for (const probe of probesUsed.flatMap((index) => trace.probes[index] ?? [])) {
    cost += probe.tokens?.length ?? estimateTokens(`{${probe.answer}}`);
    estimated ||= !probe.tokens;
  }
  return { share: Math.round((1 - cost / trace.tokens.total) * 1e4) / 1e4, estimated };
}
