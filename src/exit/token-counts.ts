import { indexAfterCodePoints } from '../trace/code-points';
import type { AnnotatedTrace } from './annotated-trace';
import { savedShare } from './savings';

/** Fills in the token counts that the record lacks, and the saving that follows from them. */
export function withTokenCounts(
  trace: AnnotatedTrace,
  count: (text: string) => number,
): AnnotatedTrace {
  const stepEnds = tokenPositions(trace.reasoning, count);
  const steps = trace.steps.map((step) => ({ ...step, token_position: stepEnds(step.end) }));

  const probeCuts = tokenPositions(trace.reasoning, count);
  const probes = trace.probes.map((probe) =>
    probe.offset === undefined || probe.token_position !== undefined
      ? probe
      : { ...probe, token_position: probeCuts(probe.offset) },
  );
  const tokens: AnnotatedTrace['tokens'] =
    trace.tokens.source === 'recorded'
      ? trace.tokens
      : { total: count(trace.reasoning) + count(trace.reply), source: 'tokenizer' };

  const counted = { ...trace, steps, probes, tokens };
  const { kind, kept_steps: step, offset, probe, probes_used } = trace.exit;
  if (offset === null) return counted;
  const saved = savedShare(counted, { step, offset }, kind === 'loop' ? null : probe, probes_used);
  return { ...counted, exit: { ...trace.exit, saved } };
}

/** Counts the tokens before each offset, reading the text once when offsets come in order. */
function tokenPositions(text: string, count: (text: string) => number) {
  // Counting restarts only between a word and a space, where no token spans the cut.
  let counted = { index: 0, tokens: 0 };
  return (offset: number): number => {
    const end = indexAfterCodePoints(text, offset);
    if (end < counted.index) counted = { index: 0, tokens: 0 };
    const unread = text.slice(counted.index, end);
    const cut = [...unread.matchAll(/\p{L}(?= \p{L})/gu)].at(-1);
    const settled = cut ? cut.index + cut[0].length : 0;
    counted = {
      index: counted.index + settled,
      tokens: counted.tokens + count(unread.slice(0, settled)),
    };
    return counted.tokens + count(unread.slice(settled));
  };
}
