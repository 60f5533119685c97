import { beforeAll, expect, it } from 'vitest';
import { firstBalancedBraces } from '../../../src/answers/braces';
import { grade, sameAnswer } from '../../../src/answers/equality';
import { finalAnswer } from '../../../src/answers/final-answer';
import { firstStatedStep } from '../../../src/answers/first-stated';
import { trackAnswers } from '../../../src/answers/stated-answer';
import { segment } from '../../../src/trace/segmenter';
import { describeWithData, probedFiles, readRecords } from './shared-data';

function traceOf(record) {
  const [reasoning, reply] = record.response.split('</think>');
  const status = reply === undefined ? 'truncated' : 'complete';
  const final = finalAnswer({ question: record.question, reasoning, reply: reply ?? '', status });
  const isRight = grade(final, record.gold, record.question) === 'right';
  return { ...record, reasoning, status, final, isRight };
}

function withSteps(trace) {
  const track = trackAnswers(trace.question);
  const steps = segment(trace.reasoning).map((step) => ({ ...step, stated: track(step.text) }));
  const probes = trace.probes.flatMap(({ offset, tokens }) => {
    const text = tokens.join('');
    const braces = firstBalancedBraces(text);
    return braces ? { offset, answer: text.slice(braces.open + 1, braces.close) } : [];
  });
  const first = trace.final && firstStatedStep(trace.question, steps, trace.final);
  return { ...trace, steps, probes, first, stated: steps.filter((step) => step.stated) };
}

function share(name, outcomes) {
  const count = outcomes.filter(Boolean).length;
  const result = count / outcomes.length;
  console.log(`${name}: ${count} of ${outcomes.length}, ${(100 * result).toFixed(1)}%`);
  return result;
}

describeWithData('answers in the probed traces', () => {
  let traces;
  let heldOut;
  beforeAll(() => {
    traces = probedFiles().flatMap(readRecords).map(traceOf);
    // The rules were developed on seed 42.
    heldOut = traces.filter(({ id }) => !id.endsWith('/42')).map(withSteps);
  }, 120_000);

  it('agrees with the source’s grader', () => {
    const agreements = traces.map((trace) => trace.isRight === trace.source_correct);
    expect(share('verdict equals source_correct', agreements)).toBeGreaterThan(0.975);
  });

  it('accepts the finished traces that the source accepts', () => {
    const accepted = traces.filter((trace) => trace.source_correct && trace.status === 'complete');
    const outcomes = accepted.map((trace) => trace.isRight);
    expect(share('right where the source says so', outcomes)).toBeGreaterThan(0.998);
  });

  it('accepts nothing more where gold is a plain number', () => {
    const plain = traces.filter(({ gold }) => /^-?[\d.]+$/.test(gold));
    expect(plain.length).toBeGreaterThan(1000);
    expect(plain.filter((trace) => trace.isRight && !trace.source_correct)).toEqual([]);
  });

  it('has reason to give a truncated trace no answer', () => {
    const outcomes = traces
      .filter(({ status }) => status === 'truncated')
      .map(withSteps)
      .filter(({ stated }) => stated.length > 0)
      .map(({ stated, gold }) => sameAnswer(stated.at(-1).stated, gold));
    expect(share('truncated traces whose last stated answer is right', outcomes)).toBeLessThan(0.5);
  }, 60_000);

  it('finds a stated answer in most traces, and the last is the final one', () => {
    const any = heldOut.map(({ stated }) => stated.length > 0);
    const last = heldOut
      .filter(({ stated, final }) => stated.length > 0 && final)
      .map(({ stated, final }) => sameAnswer(stated.at(-1).stated, final));
    expect(share('traces with a stated answer', any)).toBeGreaterThan(0.93);
    expect(share('last stated equals final', last)).toBeGreaterThan(0.99);
  });

  it('states what a probe would answer there', () => {
    const latest = heldOut.flatMap(({ stated, probes }) =>
      probes.map((probe) => ({ probe, step: stated.findLast(({ end }) => end <= probe.offset) })),
    );
    const covered = latest.filter(({ step }) => step);
    const outcomes = covered.map(({ probe, step }) => sameAnswer(step.stated, probe.answer));
    const isCovered = latest.map(({ step }) => step);
    expect(share('probes after a stated answer', isCovered)).toBeGreaterThan(0.18);
    expect(share('latest stated equals the probe', outcomes)).toBeGreaterThan(0.87);
  });

  it('puts the first statement where the model already has the answer', () => {
    const answered = heldOut.filter(({ final }) => final);
    const found = answered.map(({ first }) => first);
    const confirmed = answered.flatMap(({ first, steps, probes, final }) => {
      const next = first && probes.find(({ offset }) => offset >= steps[first - 1].end);
      return next ? sameAnswer(next.answer, final) : [];
    });
    expect(share('answered traces with a first statement', found)).toBeGreaterThan(0.98);
    expect(share('next probe equals final', confirmed)).toBeGreaterThan(0.94);
  });
});
