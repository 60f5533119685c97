import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { Analyzer } from '../../src/engine/analyzer';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { readTrialAnswer } from '../../src/exit/trial-answer';
import { segment } from '../../src/trace/segmenter';
import { exampleFile } from '../project';
import { measuredSchema, type Measured } from './measure';
import type { Example } from './texts';

export function stepsOf({ thinking }: Example): string[] {
  return segment(thinking).map(({ text }) => text);
}

export async function readShipped(): Promise<AnnotatedTrace[]> {
  const lines = (await readFile(exampleFile, 'utf8')).trim().split('\n');
  return lines.map((line) => JSON.parse(line) as AnnotatedTrace);
}

/** The shipped probes, which hold only for the question and steps that they were taken on. */
export function shippedProbes(example: Example, shipped: AnnotatedTrace[]): Measured {
  const trace = shipped.find(({ id }) => id === example.id);
  const probedSteps = trace?.steps.map(({ text }) => text);
  if (trace?.question !== example.question || !isDeepStrictEqual(probedSteps, stepsOf(example))) {
    throw new Error(
      `The question or steps of ${example.id} are not those that were probed. Measure them with: npm run examples -- SERVER_URL`,
    );
  }
  return measuredSchema.parse({ measurement: trace.fields.measurement, probes: trace.probes });
}

/** Analyses an example as the engine would a user's record. */
export async function analyzeExample(
  { id, question, thinking, reply, gold, thresholds }: Example,
  { measurement, probes }: Measured,
): Promise<AnnotatedTrace> {
  const { model, server, build } = measurement;
  const note =
    'Written for ThinkScope by a language model, Claude, not sampled from a reasoning model. ' +
    `The probes were measured with ${model} on ${server} (build ${build}).`;
  const analyzer = await Analyzer.load(thresholds);
  return analyzer.analyze({
    trace: {
      id,
      model: 'model-written example',
      question,
      gold,
      reasoning: thinking,
      reply: reply ?? '',
      status: reply === undefined ? 'truncated' : 'complete',
      probes: probes.map((probe) => ({
        ...readTrialAnswer(probe.tokens, probe.logprobs),
        ...probe,
      })),
      fields: { note, measurement },
    },
  });
}
