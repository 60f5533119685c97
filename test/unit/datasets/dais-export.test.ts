import { describe, expect, it } from 'vitest';
import { exportDais, traceOf } from './traces';

const GARDEN = {
  question: 'A garden is 14 m by 9 m. A pond in it is 5 m by 3 m. How much lawn is left?',
  gold: '111.0',
  steps: [
    'The area of the garden is $14 \\times 9 = 126$.',
    'The area of the pond is $5 \\times 3 = 15$.',
    'That leaves $126 - 15 = 111$. The answer is \\boxed{111}.',
  ],
};

describe('the DAIS export', () => {
  it('writes each stage with the earlier ones, then the bare task with gold verbatim', async () => {
    const { records } = await exportDais([traceOf({ ...GARDEN, context: 'Use square metres.' })]);
    expect(records.map(({ stage, output }) => [stage, output])).toEqual([
      ['1', '126'],
      ['2', '15'],
      ['3', '111'],
      ['final', '111.0'],
    ]);
    expect(records[0]!.input).not.toContain('Previous states:');
    expect(records[1]!.input).toBe(
      [
        'Use square metres.',
        '',
        'Previous states:',
        '[Stage 1 | Quantity Derivation]',
        'Question: What is the area of the garden?',
        'Input: A garden is 14 m by 9 m.',
        'Answer: 126',
        '',
        '[Stage 2 | Quantity Derivation]',
        'Current subtask question: What is the area of the pond?',
        'Current subtask input: A pond in it is 5 m by 3 m.',
      ].join('\n'),
    );
    expect(records[3]).toEqual({
      instruction: GARDEN.question,
      input: 'Use square metres.',
      output: '111.0',
      trace_id: 't',
      stage: 'final',
      stage_source: 'heuristic',
      answer_source: 'gold',
    });
  });

  it('drops unusable traces, each under its reason, and then writes no train.jsonl', async () => {
    const { files, manifest, summary } = await exportDais([
      traceOf({ ...GARDEN, id: 'a', gold: '112' }),
      traceOf({ ...GARDEN, id: 'b', status: 'truncated' }),
      traceOf({ ...GARDEN, id: 'c', gold: null }),
      traceOf({ ...GARDEN, id: 'd' }).then((trace) => ({ ...trace, verdict: 'unknown' as const })),
      traceOf({ ...GARDEN, id: 'e', question: ' ' }),
      traceOf({ id: 'f', question: '2+3?', gold: '5', steps: ['The answer is \\boxed{5}.'] }),
    ]);
    expect(files).toEqual(['manifest.json']);
    expect(manifest.dropped_traces.map(({ trace_id, reason }) => `${trace_id} ${reason}`)).toEqual([
      'a wrong',
      'b truncated',
      'c no_gold',
      'd ungradable',
      'e no_question',
      'f too_few_stages',
    ]);
    expect(summary.headline).toBe('No train.jsonl: 6 traces gave no records');
    expect(summary.details.join('\n')).toMatch(/1 trace dropped: no gold.*--unverified/);
  });

  it('uses its own answer for a trace without gold when asked, and marks only that one', async () => {
    const { records, manifest } = await exportDais(
      [
        traceOf({ ...GARDEN, id: 'own', gold: null }),
        traceOf({ ...GARDEN, id: 'checked' }),
        traceOf({ ...GARDEN, id: 'wrong', gold: '7' }),
      ],
      { unverified: true },
    );
    const finals = records.filter(({ stage }) => stage === 'final');
    expect(
      finals.map(({ trace_id, output, answer_source }) => [trace_id, output, answer_source]),
    ).toEqual([
      ['own', '111', 'unverified'],
      ['checked', '111.0', 'gold'],
    ]);
    expect(manifest.unverified_traces).toEqual(['own']);
    for (const { instruction, input, output } of records) {
      expect(instruction + input + output).not.toMatch(/unverified|heuristic/);
    }
  });

  it('tells apart traces that share an id', async () => {
    const ids = ['x', 'x#2', 'x', 'x#2', 'x'];
    const { records, manifest } = await exportDais(ids.map((id) => traceOf({ ...GARDEN, id })));
    expect([...new Set(records.map(({ trace_id }) => trace_id))]).toEqual([
      'x',
      'x#2',
      'x#3',
      'x#2#2',
      'x#4',
    ]);
    expect(manifest.renamed_traces[0]).toEqual({ trace_id: 'x#3', id: 'x', position: 3 });
  });

  it('replaces lone surrogates and keeps pairs', async () => {
    const question = `\ud83d 🌱 ${GARDEN.question}`;
    const { records } = await exportDais([traceOf({ ...GARDEN, id: '\udc00', question })]);
    expect(records[0]).toMatchObject({
      trace_id: '\uFFFD',
      instruction: `\uFFFD 🌱 ${GARDEN.question}`,
    });
  });

  it('names the detector, policy and thresholds once', async () => {
    const { manifest } = await exportDais([traceOf(GARDEN), traceOf(GARDEN)]);
    expect(manifest.analyses).toMatchObject([
      { detector: { name: 'scripted' }, policy: 'puma', thresholds: { redundancy: 0.5 } },
    ]);
    expect(manifest.counts).toEqual({ traces: 2, kept_traces: 2, stages: 6, records: 8 });
  });
});
