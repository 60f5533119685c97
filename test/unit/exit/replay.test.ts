import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answersMatch } from '../../../src/exit/answer-match';
import { consistencyCurve } from '../../../src/exit/consistency';
import { replay, singleSignalExits } from '../../../src/exit/replay';
import { PRESETS, presetThresholds } from '../../../src/exit/thresholds';
import { readTrialAnswer } from '../../../src/exit/trial-answer';
import { defaults, probeAtStep, syntheticTrace } from './synthetic';

const early = { ...defaults, min_step: 0 };
const atSteps = (...readings) =>
  readings.map(([answer, confidence], index) => probeAtStep(index + 1, answer, confidence));

describe('a verified exit', () => {
  const scores = [0, 0, 1, 1, 1];
  const exitOf = (thresholds, ...readings) =>
    replay(syntheticTrace(scores, { probes: atSteps(...readings) }), thresholds).exit;

  it('keeps the steps up to the last candidate of the first window that passes', () => {
    expect(exitOf(early, ['5', 0.99], ['7', 0.99], ['7', 0.97], ['7', 1])).toMatchObject({
      kind: 'verified',
      kept_steps: 3,
      probe: 2,
      probes_used: [0, 1, 2],
      answer: '7',
      candidates: [1, 2, 3, 4],
    });
  });

  it.each([
    ['confidence', early, ['7', 0.97], ['7', 1]],
    ['epsilon', early, ['7', 1], ['7', 0.96]],
    ['window', early, ['7', 1], ['8', 1]],
    ['window', early, ['', 1], ['', 1]],
    ['min_step', defaults, ['7', 1], ['7', 1]],
  ])('is refused by %s, which the finding names', (name, thresholds, ...readings) => {
    const { exit, findings } = replay(
      syntheticTrace(scores, { probes: atSteps(...readings) }),
      thresholds,
    );
    expect(exit).toMatchObject({ kind: 'none', kept_steps: 5, probe: null, saved: null });
    expect(findings[1].conditions.filter(({ passed }) => !passed)).toMatchObject([
      { threshold: name },
    ]);
  });

  it('is only a candidate when the probes have no confidence', () => {
    expect(exitOf(early, ['7', null], ['7', null]).kind).toBe('candidate');
  });
});

describe('the loop breaker', () => {
  const looping = { ...early, loop_run: 2, loop_min_step: 2 };
  const probes = (confidence) =>
    atSteps(['1', confidence], ['2', 0], ['3', 0], ['4', 0], ['5', 1], ['5', 1]);
  const exitOf = (scores, confidence) =>
    replay(syntheticTrace(scores, { probes: probes(confidence) }), looping).exit;

  it('cuts before the run, and ignores a window that would pass after it', () => {
    expect(exitOf([0, 0, 1, 0, 1, 1, 1], 0.8)).toMatchObject({ kind: 'loop', kept_steps: 4 });
  });

  it('gives no exit without a confident candidate', () => {
    expect(exitOf([0, 0, 1, 0, 1, 1, 1], 0.79).kind).toBe('none');
  });
});

describe('probes at character offsets', () => {
  const probe = (offset, token_position) => ({
    offset,
    token_position,
    answer: '7',
    confidence: 1,
    tokens: ['{', '7', '}'],
  });
  const trace = syntheticTrace([0, 1, 0, 1, 0, 0, 0, 0, 0, 0], {
    probes: [probe(150, 15), probe(250, 25), probe(350, 35), probe(450, 44)],
  });

  it('are candidates after a flagged step, cut where they were taken, and are paid for', () => {
    expect(replay(trace, early).exit).toMatchObject({
      kind: 'verified',
      probes_used: [1, 3],
      offset: 450,
      kept_steps: 5,
      saved: { share: 0.5, estimated: false },
    });
  });

  it('show where one signal alone would stop', () => {
    expect(singleSignalExits(trace, early)).toMatchObject({
      confidence: { offset: 150 },
      consistency: { offset: 250 },
    });
  });
});

it('without probes, follows the stated answers to a candidate exit with an estimated saving', () => {
  const trace = syntheticTrace([0, 0, 1, 0, 1, 1, 1], { stated: { 2: '5', 4: '7', 5: '7' } });
  expect(replay(trace, defaults).exit).toMatchObject({
    kind: 'candidate',
    kept_steps: 5,
    answer: '7',
    probe: null,
    saved: { estimated: true },
  });
  expect(consistencyCurve(trace, defaults).map(({ run }) => run)).toEqual([1, 1, 2]);
});

it('has no reading from a withdrawal until the next stated answer', () => {
  const trace = syntheticTrace([0, 0, 1, 1, 1, 1, 1, 1], { stated: { 2: '5', 3: '', 6: '7' } });
  expect(replay(trace, defaults).exit).toMatchObject({ kind: 'candidate', answer: '7' });
});

it('never lets later steps or probes change an exit', () => {
  const step = fc.tuple(fc.constantFrom(0, 1), fc.constantFrom('5', '7'), fc.constantFrom(0.5, 1));
  const steps = fc.array(step, { minLength: 12, maxLength: 20 });
  const exitOf = (rows) => {
    const probes = rows.map(([, answer, confidence], i) => ({
      offset: 100 * i + 50,
      answer,
      confidence,
    }));
    const { kind, probe } = replay(
      syntheticTrace(
        rows.map(([score]) => score),
        { probes },
      ),
      early,
    ).exit;
    return { kind, probe };
  };
  fc.assert(
    fc.property(steps, steps, (written, otherEnding) => {
      const exit = exitOf(written);
      fc.pre(exit.kind === 'verified');
      expect(exitOf([...written.slice(0, exit.probe + 1), ...otherEnding])).toEqual(exit);
    }),
    { seed: 1 },
  );
});

describe('presets', () => {
  const generic = { name: 'embedding', threshold: null };

  it("lend 0.35 and the loop breaker only to PUMA's embedder", () => {
    expect(presetThresholds({ ...generic, puma_embedder: true })).toEqual(PRESETS['r1-distill-7b']);
    expect(presetThresholds(generic)).toMatchObject({ redundancy: null, loop_run: 0 });
    expect(presetThresholds(generic, 'r1-distill-32b')).toMatchObject({
      redundancy: null,
      loop_run: 4,
    });
  });

  it('leave the loop breaker off with builtin', () => {
    expect(presetThresholds({ name: 'builtin', threshold: 0.5 }, 'code')).toMatchObject({
      redundancy: 0.5,
      window: 3,
      loop_run: 0,
    });
  });

  it("compare code by difflib's ratio", () => {
    // SequenceMatcher(None, 'abcdxy', 'xbcdyz').ratio() is 2/3.
    expect(answersMatch('abcdxy', 'xbcdyz', 0.66)).toBe(true);
    expect(answersMatch('abcdxy', 'xbcdyz', 0.67)).toBe(false);
  });
});

describe('a trial answer', () => {
  it.each([
    [['{', '1', '2', '}', ' so'], [-9, -0.1, -0.3, -9, -9], '12', 0.2],
    [['{-', '3', '}'], [-9, -0.5, -9], '-3', 0.5],
    [['{\\', 'frac', '{', '1', '}{', '2', '}}'], [-9, -1, 0, 0, 0, 0, -9], '\\frac{1}{2}', 0.2],
    [['{x', '}'], [-1, -3], 'x', 2],
    [['{', '1', '+'], [-1, -2, -3], '', 2],
  ])('reads %j', (tokens, logprobs, answer, meanLoss) => {
    expect(readTrialAnswer(tokens, logprobs)).toEqual({
      answer,
      confidence: expect.closeTo(Math.exp(-meanLoss), 9),
    });
  });

  it('reads code up to its fence, over all tokens', () => {
    expect(readTrialAnswer(['d = {}', '\n```'], [-1, -3], '```python\n')).toEqual({
      answer: 'd = {}',
      confidence: Math.exp(-2),
    });
  });

  it('has no confidence without log-probabilities', () => {
    expect(readTrialAnswer(['{', '7', '}'], undefined)).toEqual({ answer: '7', confidence: null });
  });
});
