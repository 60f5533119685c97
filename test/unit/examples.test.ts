import { describe, expect, it } from 'vitest';
import { analyzeExample, readShipped, shippedProbes } from '../../scripts/examples/records';
import { readExamples } from '../../scripts/examples/texts';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { presetThresholds } from '../../src/exit/thresholds';
import { singleSignalExits, withThresholds } from '../../src/exit/replay';
import { isUnspaced } from '../../src/trace/unspaced';

const examples = await readExamples();
const shipped = await readShipped();

function shippedTrace(id: string): AnnotatedTrace {
  const trace = shipped.find((candidate) => candidate.id === id);
  if (!trace) throw new Error(`${id} is not in the shipped file`);
  return trace;
}

function verdictOf(trace: AnnotatedTrace, answer: string | null | undefined) {
  return trace.answers.find(({ text }) => text === answer)?.verdict;
}

function expectDefaultRuleExitsRight(trace: AnnotatedTrace) {
  expect(trace).toMatchObject({ status: 'complete', verdict: 'right' });
  expect(trace.exit).toMatchObject({ policy: 'puma', kind: 'verified' });
  expect(trace.exit.thresholds).toEqual(presetThresholds(trace.detector));
  expect(verdictOf(trace, trace.exit.answer)).toBe('right');
  expect(trace.exit.saved?.share).toBeGreaterThan(0.4);
}

describe('the stories', () => {
  it('opens on one that confidence alone gets wrong, and the default rule right', () => {
    const trace = shippedTrace('wrong-then-right');
    expect(shipped[0]).toBe(trace);
    expectDefaultRuleExitsRight(trace);

    const { confidence } = singleSignalExits(trace, trace.exit.thresholds);
    const tooEarly = trace.probes.find(({ step }) => step === confidence?.step);
    expect(verdictOf(trace, tooEarly?.answer)).toBe('wrong');
  });

  it('has one that never ends, which only the loop breaker stops', () => {
    const trace = shippedTrace('endless-loop');
    expect(trace).toMatchObject({ status: 'truncated', reply: '', exit: { kind: 'loop' } });
    expect(verdictOf(trace, trace.exit.answer)).toBe('right');
    expect(withThresholds(trace, { loop_run: 0 }).exit.kind).toBe('none');
  });

  it('has one in Chinese', () => {
    const trace = shippedTrace('chinese');
    expect(trace.steps.filter(({ text }) => !isUnspaced(text))).toEqual([]);
    expectDefaultRuleExitsRight(trace);
  });
});

describe.each(examples)('$id', (example) => {
  const trace = shippedTrace(example.id);

  it('says what wrote its text and what measured its probes', () => {
    const { model, server, build } = shippedProbes(example, shipped).measurement;
    expect(trace.model).toBe('model-written example');
    for (const words of ['Claude', 'not sampled from a reasoning model', model, server, build]) {
      expect(trace.fields.note).toContain(words);
    }
    expect(trace.probes.map((probe) => [probe.step, probe.model])).toEqual(
      trace.steps.map((_, index) => [index + 1, model]),
    );
  });

  it('has every curve', () => {
    expect(trace.embedder).toContain('MiniLM');
    expect(trace.steps.slice(1).map(({ similarity }) => similarity)).not.toContain(null);
    expect(trace.steps.map(({ redundancy }) => redundancy)).not.toContain(null);
    expect(trace.probes.map(({ confidence }) => confidence)).not.toContain(null);
  });

  it('equals a fresh analysis (if not, run `npm run examples`)', async () => {
    const fresh = await analyzeExample(example, shippedProbes(example, shipped));
    // Similarity needs a download.
    const steps = trace.steps.map((step) => ({ ...step, similarity: null }));
    expect({ ...trace, embedder: null, steps }).toEqual(fresh);
  });

  it.each(['question', 'thinking'] as const)('keeps no probes once its %s changes', (part) => {
    const edited = { ...example, [part]: `${example[part]} Or not.` };
    expect(() => shippedProbes(edited, shipped)).toThrow(/not those that were probed/);
  });
});
