import { beforeAll, expect, it } from 'vitest';
import type { DaisRecord } from '../../../src/datasets/dais/records';
import { builtinDetector as detector } from '../../../src/detect/builtin';
import { annotate } from '../../../src/exit/annotate';
import type { AnnotatedTrace } from '../../../src/exit/annotated-trace';
import { DEFAULT_POLICY } from '../../../src/exit/policies';
import { presetThresholds } from '../../../src/exit/thresholds';
import { readSource } from '../../../src/formats/read';
import { exportDais } from '../datasets/traces';
import { describeWithData, probedFiles } from './shared-data';

// These checks read the exported text with their own rules, and share no code with the builder.

const SCRIPTS = /[\^_]\{?\d+\}?|[⁰¹²³⁴-⁹₀-₉]/g;
const numbersOf = (text: string): number[] =>
  (
    text
      .replace(SCRIPTS, ' ')
      .replace(/frac ?(\d)(\d)/g, '$1 $2')
      .replace(/(?<=\d)(?:,|\{,\}|,\\!)(?=\d{3}(?!\d))/g, '')
      .match(/\d+(?:\.\d+)?/g) ?? []
  ).map(Number);
const squeeze = (text: string) =>
  text
    .replace(/\\[dt]frac/g, '\\frac')
    .replace(/\\left|\\right|[\s$]/g, '')
    .replace(/\.0$/, '');

/** Whether `text` shows `answer` although the task does not. */
function shows(text: string, answer: string, task: string): boolean {
  const value = squeeze(answer);
  if (/^\d+(?:\.\d+)?$/.test(value)) {
    return numbersOf(text).includes(Number(value)) && !numbersOf(task).includes(Number(value));
  }
  if (value.length < 4 || squeeze(task).includes(value)) return false;
  const escaped = value.replace(/[^\w]/g, '\\$&');
  return new RegExp(`(?<![\\w^.])${escaped}(?![\\w^]|\\.\\d)`).test(squeeze(text));
}

describeWithData('DAIS records from the probed traces', () => {
  const traces: AnnotatedTrace[] = [];
  let exported: Awaited<ReturnType<typeof exportDais>>;
  let instances: { trace: AnnotatedTrace; stages: DaisRecord[]; final: DaisRecord }[];
  const failing = (fails: (stage: DaisRecord, instance: (typeof instances)[0]) => boolean) =>
    instances.flatMap((instance) =>
      instance.stages
        .filter((stage) => fails(stage, instance))
        .map(({ trace_id, stage, output }) => `${trace_id} ${stage}: ${output}`),
    );

  beforeAll(async () => {
    const method = {
      detector,
      policy: DEFAULT_POLICY,
      thresholds: presetThresholds(detector.info),
    };
    for (const path of probedFiles()) {
      for await (const entry of readSource({ path })) {
        if ('trace' in entry) traces.push(await annotate(entry.trace, method));
      }
    }
    exported = await exportDais(traces);
    instances = traces.flatMap((trace) => {
      const records = exported.records.filter(({ trace_id }) => trace_id === trace.id);
      return records.length === 0
        ? []
        : { trace, stages: records.slice(0, -1), final: records.at(-1)! };
    });
  }, 600_000);

  it('keeps most right traces and no others, and accounts for the rest', () => {
    const right = traces.filter(
      ({ verdict, status }) => verdict === 'right' && status === 'complete',
    );
    expect(instances.filter(({ trace }) => !right.includes(trace))).toEqual([]);
    expect(instances.length / right.length).toBeGreaterThan(0.7);
    expect(instances.length + exported.manifest.dropped_traces.length).toBe(traces.length);
  });

  it('has two to five stages, then the bare task with gold', () => {
    for (const { trace, stages, final } of instances) {
      expect(stages.map(({ stage }) => stage).join('')).toMatch(/^12(?:3(?:45?)?)?$/);
      expect(final).toMatchObject({
        stage: 'final',
        instruction: trace.question,
        input: '',
        output: trace.gold,
      });
    }
    const values = exported.records.flatMap((record) => Object.values(record) as unknown[]);
    expect(
      values.filter((value) => typeof value !== 'string' || /\p{Surrogate}/u.test(value)),
    ).toEqual([]);
  });

  it('shows each stage the earlier answers and no later stage', () => {
    expect(
      failing(({ stage, input }, { stages }) => {
        const earlier = stages.slice(0, Number(stage) - 1);
        const headers = Array.from(
          input.matchAll(/^\[Stage (\d) \| [\w ]+\]$/gm),
          (match) => match[1],
        );
        const answers = Array.from(input.matchAll(/^Answer: (.*)$/gm), (match) => match[1]);
        return (
          input.startsWith('Previous states:\n') !== earlier.length > 0 ||
          headers.join() !== [...earlier.map((record) => record.stage), stage].join() ||
          answers.join('\n') !== earlier.map(({ output }) => output).join('\n') ||
          !/\nCurrent subtask question: \S.*(?:\nCurrent subtask input: \S.*)?$/.test(input)
        );
      }),
    ).toEqual([]);
  });

  it("finds each intermediate answer's numbers together in a step that is not flagged, or rarely one before the answer", () => {
    const missedBy = (counts: (trace: AnnotatedTrace, index: number) => boolean) =>
      failing((record, { trace, stages }) => {
        if (record === stages.at(-1)) return false;
        const wanted = numbersOf(record.output);
        return !trace.steps.some(({ text }, index) => {
          if (!counts(trace, index)) return false;
          const numbers = numbersOf(text);
          return wanted.every((number) => numbers.includes(number));
        });
      });
    const isNew = ({ steps }: AnnotatedTrace, index: number) => steps[index]!.redundancy! < 0.5;
    expect(missedBy(isNew).length / exported.manifest.counts.stages).toBeLessThan(0.01);
    expect(
      missedBy(
        (trace, index) => isNew(trace, index) || index < (trace.first_stated?.step ?? Infinity),
      ),
    ).toEqual([]);
  }, 120_000);

  it('gives away neither the answer of a stage nor the final one', () => {
    expect(
      failing((record, { trace, stages }) => {
        const text = record.input.replace(/^\[Stage .*$/gm, '');
        const isEarlyGold =
          record !== stages.at(-1) && squeeze(record.output) === squeeze(trace.gold!);
        return (
          isEarlyGold ||
          [record.output, trace.gold!].some((answer) => shows(text, answer, trace.question))
        );
      }),
    ).toEqual([]);
  });
});
