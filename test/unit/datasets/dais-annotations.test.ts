import { describe, expect, it } from 'vitest';
import type { Edit, Label } from '../../../src/annotations/annotations';
import type { AnnotatedTrace } from '../../../src/exit/annotated-trace';
import { edited, exportDais } from './traces';

const GARDEN = {
  question: 'A garden is 14 m by 9 m. A pond in it is 5 m by 3 m. How much lawn is left?',
  gold: '111' as string | null,
  flagged: [] as number[],
  reply: '',
  steps: [
    'The area of the garden 🌱 is $14 \\times 9 = 126$.',
    'The area of the pond is $5 \\times 3 = 15$.',
    'That leaves $126 - 15 = 111$. The answer is \\boxed{111}.',
  ],
};

/** The outputs of the records, or why the trace was dropped. */
async function outcome(edit: (trace: AnnotatedTrace) => Edit, more: Partial<typeof GARDEN> = {}) {
  const trace = edited({ ...GARDEN, ...more }, (plain) => [edit(plain)]);
  const { records, manifest } = await exportDais([trace], { unverified: true });
  return manifest.dropped_traces[0]?.reason ?? records.map(({ output }) => output).join(' ');
}

const label =
  (step: number, value: Label) =>
  ({ steps }: AnnotatedTrace): Edit => {
    const { start, end } = steps[step - 1]!;
    return { kind: 'label', start, end, value };
  };

describe("DAIS and the user's annotations", () => {
  it('drops a rejected trace', async () => {
    expect(await outcome(() => ({ kind: 'decision', value: 'rejected' }))).toBe('rejected');
    expect(await outcome(() => ({ kind: 'decision', value: 'accepted' }))).toBe('126 15 111 111');
  });

  it('lets a label overrule the detector', async () => {
    expect(await outcome(label(1, 'new'), { flagged: [2] })).toBe('126 111 111');
    expect(await outcome(label(2, 'new'), { flagged: [2] })).toBe('126 15 111 111');
    expect(await outcome(label(2, 'repeat'), { reply: GARDEN.steps.join(' ') })).toBe(
      '126 111 111',
    );
    expect(await outcome(label(3, 'check'))).toBe('ungrounded_answer');
  });

  it('grounds nothing after the cut, even inside a step', async () => {
    const reply = GARDEN.steps.join(' ');
    const cutIn =
      (length: number) =>
      (trace: AnnotatedTrace): Edit => ({ kind: 'cut', value: trace.steps[2]!.start + length });
    expect(await outcome(cutIn('That leaves $126 - 15 = 11'.length), { reply })).toBe(
      'ungrounded_answer',
    );
    expect(await outcome(cutIn('That leaves $126 - 15 = 111'.length), { reply })).toBe(
      '126 15 111 111',
    );
    const [garden, pond, answer] = GARDEN.steps as [string, string, string];
    const steps = [garden, answer, pond];
    expect(await outcome(cutIn(0), { reply, steps })).toBe('126 111 111');
  });

  it.each([
    ['differs from gold', 'That leaves $126 - 15 = 111$. The answer is \\boxed{1.11}.'],
    ['is missing', 'That leaves $126 - 15 = 111$. I will sleep on it.'],
  ])('ends on gold when the user calls right an answer that %s', async (kind, last) => {
    const given = { ...GARDEN, steps: GARDEN.steps.with(2, last) };
    const trace = await edited(given, () => [{ kind: 'verdict', value: 'right' }]);
    const { records } = await exportDais([
      { ...trace, answer: kind === 'is missing' ? null : '1.11' },
    ]);
    expect(records.map(({ output }) => output)).toEqual(['126', '15', '111', '111']);
  });

  it('drops a trace that the user calls wrong, with or without gold', async () => {
    const wrong = (): Edit => ({ kind: 'verdict', value: 'wrong' });
    expect([await outcome(wrong), await outcome(wrong, { gold: null })]).toEqual([
      'wrong',
      'wrong',
    ]);
  });
});
