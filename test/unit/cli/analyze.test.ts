import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { jsonLines } from '../formats/reading';
import { overthought, scratchFolder } from '../traces';
import { thinkscope } from './thinkscope';

const analyze = (records, ...flags) =>
  thinkscope(['analyze', '-', '--json', ...flags], { input: jsonLines(records) });

it('prints an annotated trace per input trace, in order', () => {
  const { status, records } = analyze([overthought('a'), overthought('b', { probes: [] })]);
  expect(status).toBe(0);
  expect(records).toMatchObject([
    {
      thinkscope: 1,
      id: 'a',
      status: 'complete',
      verdict: 'right',
      first_stated: { step: 3 },
      tokens: { source: 'estimate' },
      exit: {
        policy: 'puma',
        kind: 'verified',
        kept_steps: 10,
        probe: 9,
        saved: { estimated: true },
      },
    },
    { id: 'b', exit: { kind: 'candidate', probe: null, probes_used: [] } },
  ]);
  const [first, , , , repeated] = records[0].steps;
  expect(first.redundancy).toBeLessThan(0.5);
  expect(repeated.redundancy).toBeGreaterThan(0.5);
  expect(repeated).toMatchObject({ repeats: 4, similarity: null });
});

it('decides the same without gold or source fields', () => {
  const misled = overthought('a', { gold: '1', source_answer: '1', source_correct: false });
  const [plain, other] = analyze([overthought('a', { gold: null }), misled]).records;
  expect([other.exit, other.steps]).toEqual([plain.exit, plain.steps]);
  expect([plain.verdict, other.verdict]).toEqual(['unknown', 'wrong']);
});

it('takes thresholds and presets from flags', () => {
  const [{ exit }] = analyze([overthought('a')], '--preset', 'code', '--min-step', '12').records;
  expect(exit).toMatchObject({
    kept_steps: 12,
    thresholds: { window: 3, redundancy: 0.5, loop_run: 0 },
  });
});

it('prints a table in which a trace cannot drive the terminal', () => {
  const { stdout } = thinkscope(['analyze', '-'], {
    input: jsonLines([overthought('a\u001b[2J')]),
  });
  expect(stdout).toMatch(/Verified exit after step 10 of 15: ~\d+% fewer tokens, same answer/);
  expect(stdout).toMatch(/Answer first stated at step 3, \d+% of the text follows/);
  expect(stdout).toContain('Detector builtin');
  expect(stdout).not.toContain('\u001b');
});

describe('annotated traces', () => {
  const [stored] = analyze([overthought('a', { level: 3 })], '--window', '3').records;
  const edited = {
    ...stored,
    mine: 1,
    steps: stored.steps.map((step) => ({ ...step, similarity: 0.25 })),
  };

  it('read back byte for byte, with their thresholds and fields that others added', () => {
    expect(analyze([edited]).stdout).toBe(jsonLines([edited]));
  });

  it('are decided again only as far as the flags ask', () => {
    const [moved] = analyze([edited], '--min-step', '13').records;
    expect(moved).toEqual({ ...edited, exit: expect.objectContaining({ kept_steps: 13 }) });
    expect(moved.exit.thresholds.window).toBe(3);

    const zeroed = { ...edited, steps: edited.steps.map((step) => ({ ...step, redundancy: 0 })) };
    expect(analyze([zeroed], '--detector', 'builtin', '--window', '3').records).toEqual([edited]);
  });

  it('keep their values when another program wrote only the core fields', () => {
    const core = {
      thinkscope: 1,
      id: 'a',
      question: '2+3?',
      gold: '5',
      reasoning: 'It is 5.\n\nCheck: 2+3=5.',
      reply: '5',
      steps: [
        { text: 'It is 5.', redundancy: 0.02, repeats: null, similarity: null },
        {
          text: 'Check: 2+3=5.',
          redundancy: 0.91,
          repeats: 1,
          similarity: 0.62,
          label: 'check',
          mine: 1,
        },
      ],
      probes: [{ answer: '5', confidence: 0.99 }],
      exit: { policy: 'puma', kind: 'verified', kept_steps: 1, probe: 0, probes_used: [0] },
    };
    const { records, stdout } = analyze([core]);
    expect(records).toMatchObject([core]);
    expect(analyze(records).stdout).toBe(stdout);
    expect(thinkscope(['analyze', '-'], { input: stdout }).stdout).toContain(
      'as decided by the program',
    );

    const facts = {
      detector: { name: 'mine', threshold: 0.35 },
      tokens: { total: 9, source: 'recorded' },
      embedder: 'e5',
    };
    const [kept] = analyze([{ ...core, ...facts, annotations: { verdict: 'wrong' } }]).records;
    expect(kept).toMatchObject({
      ...facts,
      verdict: 'wrong',
      annotations: { graded_verdict: 'right' },
    });
    expect(analyze([{ ...core, probes: [] }]).stderr).toContain('names probe 0');
  });
});

describe('later text changes no decision', () => {
  const paragraphs = (record) => record.response.split('\n</think>')[0].split('\n\n');

  it('when a short last step is shown as part of the one before', () => {
    const { probes, ...record } = overthought('a');
    const response = `${paragraphs(record).slice(0, 10).join('\n\n')}\n\nFinally, so the answer is 154.</think>154`;
    const { records, stdout } = analyze([{ ...record, response, probes: probes.slice(0, 11) }]);
    const [{ steps, exit }] = records;
    expect(steps).toHaveLength(10);
    expect(exit).toMatchObject({
      kind: 'verified',
      kept_steps: 10,
      offset: steps[9].merged.head.end,
    });
    expect(analyze(records, '--policy', 'puma').stdout).toBe(stdout);
    expect(analyze(records, '--detector', 'builtin').stdout).toBe(stdout);
  });

  it.each([0, 30])(
    'when the trace ends at its exit probe, %i characters into a paragraph',
    (depth) => {
      const record = overthought('a');
      const starts = [...record.response.matchAll(/Finally/g)].map(({ index }) => index + depth);
      const probes = starts.map((offset) => ({ offset, answer: '154', confidence: 1 }));
      const [{ exit }] = analyze([{ ...record, probes }], '--min-step', '0').records;
      const cut = {
        ...record,
        response: record.response.slice(0, starts[exit.probe]),
        probes: probes.slice(0, exit.probe + 1),
      };
      const { kind, probe, probes_used, offset } = exit;
      expect(kind).toBe('verified');
      expect(analyze([cut], '--min-step', '0').records[0].exit).toMatchObject({
        kind,
        probe,
        probes_used,
        offset,
      });
    },
  );
});

describe('a gold file', () => {
  const gold = (answer, id = 'a') => jsonLines([{ id, answer }]);

  it('grades an annotated trace again and keeps what else it holds', () => {
    const [stored] = analyze([overthought('a')]).records;
    const noted = { ...stored, annotations: { note: 'mine' } };
    const path = join(scratchFolder({ 'gold.jsonl': gold('180') }), 'gold.jsonl');
    expect(analyze([noted], '--gold', path).records).toMatchObject([
      { gold: '180', verdict: 'wrong', annotations: { note: 'mine' }, exit: stored.exit },
    ]);
  });

  it('is not hidden by scores that were cached with another one', () => {
    const cwd = scratchFolder({
      'a.jsonl': jsonLines(Array(80).fill(overthought('a', { gold: null }))),
    });
    const verdictWith = (answer) => {
      writeFileSync(join(cwd, 'gold.jsonl'), gold(answer));
      return thinkscope(['analyze', 'a.jsonl', '--json', '--gold', 'gold.jsonl'], { cwd })
        .records[0].verdict;
    };
    expect(['154', '180'].map(verdictWith)).toEqual(['right', 'wrong']);
  });

  it('or a chosen field that matches nothing gets a warning', () => {
    const path = join(scratchFolder({ 'gold.jsonl': gold('1', 'z') }), 'gold.jsonl');
    const { stderr } = analyze([overthought('a')], '--gold', path, '--field', 'model=llm.name');
    expect(stderr).toMatch(/No record has a model at llm.name.\nNo trace matches/);
  });
});

describe('exit status', () => {
  it('is 1 after processing the rest when an input cannot be read', () => {
    const lines = `{"id":\n${jsonLines([overthought('a', { probes: [{ step: 99, answer: '1' }] }), overthought('b')])}`;
    const cwd = scratchFolder({ 'a.jsonl': lines });
    const { status, stderr, records } = thinkscope(['analyze', 'gone.txt', 'a.jsonl', '--json'], {
      cwd,
    });
    expect([status, records.map(({ id }) => id)]).toEqual([1, ['b']]);
    expect(stderr).toMatch(
      /gone.txt: no such file.*\na.jsonl: line 1: invalid JSON.*\na.jsonl: line 2: .*step 99/,
    );
  });

  it.each([
    [[]],
    [['analyse']],
    [['analyze']],
    [['analyze', '-', '--policy', 'x']],
    [['analyze', '-', '--confidence', '2']],
    [['analyze', '-', '--window', '']],
    [['export', 'nothing', '-', '--out', 'x']],
    [['export', 'dais', '-']],
  ])('is 2 for wrong usage: %j', (args) => {
    const { status, stdout, stderr } = thinkscope(args, { input: '' });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).not.toBe('');
  });
});
