import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../../src/annotations/apply-edits';
import { buildTimeline } from '../../../src/charts/timeline';
import { thresholdsSchema } from '../../../src/exit/thresholds';
import { explainMarker } from '../../../webview/charts/explain-marker';
import { insideCode } from '../../../webview/steps/code-spans';
import { StepItem } from '../../../webview/steps/step-item';
import { stepNotes, stepParts } from '../../../webview/steps/step-notes';
import { THRESHOLD_FIELDS } from '../../../webview/trace/threshold-fields';
import { annotated, settling } from '../charts/annotated';

const timelineOf = (trace) => buildTimeline(trace, trace.exit.thresholds);
const stepHtml = (trace, number, more = {}) =>
  render(
    h(StepItem, { timeline: timelineOf(trace), number, notes: [], isInCode: () => false, ...more }),
  );

describe('a marker explains itself', () => {
  const timeline = timelineOf(settling());
  const explain = (step) =>
    explainMarker(
      timeline.markers.find((marker) => marker.finding && marker.step === step),
      timeline,
    );

  test('with each failed condition and its margin', () => {
    const { title, reading, conditions } = explain(3);
    expect([title, reading]).toEqual([
      'Candidate after step 3',
      'Probed answer 7, confidence 0.990',
    ]);
    expect(conditions.filter(({ passed }) => !passed).map(({ text }) => text)).toEqual([
      'Equal answers 1, needs ≥ 2 (1 short)',
      'First confidence 0.600, needs ≥ 0.98 (0.38 short)',
    ]);
  });

  test('when it carries a stated answer forward', () => {
    const stated = timelineOf(annotated([0.1, 0.1, 0.9, 0.9], { stated: { 1: '7' } }));
    const { reading, remarks } = explainMarker(stated.stop, stated);
    expect(stated.answers.map(({ run }) => run)).toEqual([1]);
    expect(reading).toBe('Stated answer 7, carried forward from step 1');
    expect(remarks).toEqual([expect.stringContaining('counts each statement once')]);
  });

  test('when the step that it lies in was not yet known', () => {
    expect(explain(4).remarks).toEqual([]);
    const { remarks } = explainMarker({ ...timeline.stop, step: 5 }, timeline);
    expect(remarks).toEqual([expect.stringContaining('Step 5 is not counted yet')]);
  });

  test('as the exit, or as too late to be one', () => {
    expect(explain(4).title).toBe('Verified exit after step 4');
    expect(explain(5).conclusion).toMatch(/already have stopped/);
  });
});

describe('a step', () => {
  test('is cut at the offset of the exit, counted in code points', () => {
    const reasoning = '😀 one.\n\n😀 two. \n \nWait, three.';
    const steps = [
      { text: '😀 one.', start: 0, end: 6 },
      { text: '😀 two.\n\nWait, three.', start: 8, end: 30 },
    ];
    const stop = { step: 2, place: { offset: 18 } };
    const texts = (cuts) =>
      stepParts({ trace: { reasoning, steps }, ...cuts }, 2).map(({ text }) => text);
    expect(texts({ stop })).toEqual(['😀 two.', 'Wait, three.']);
    expect(texts({ stop: null })).toEqual([steps[1].text]);
  });

  test("shows the user's cut beside the policy's, in the order of the text", () => {
    const trace = settling();
    const cut = trace.steps[3].start + 10;
    const html = stepHtml(applyEdits(trace, [{ kind: 'cut', value: cut }]), 4);
    expect(html).toMatch(/>x{10}<.*your cut: ~\d+% fewer tokens.*>x+<.*could have stopped here/);
  });

  test("is dimmed by the user's label, whatever the detector says", () => {
    const trace = annotated([0.1, 0.9]);
    const [first, second] = trace.steps;
    const labelled = applyEdits(trace, [
      { kind: 'label', start: first.start, end: first.end, value: 'check' },
      { kind: 'label', start: second.start, end: second.end, value: 'new' },
    ]);
    const dimmed = (of) => [1, 2].map((number) => stepHtml(of, number).includes('"flagged"'));
    expect([dimmed(trace), dimmed(labelled)]).toEqual([
      [false, true],
      [true, false],
    ]);
    expect(timelineOf(labelled).phases.map(({ phase }) => phase)).toEqual([
      'repetition',
      'calculate',
    ]);
  });

  test('says that it withdraws the answer', () => {
    expect(stepHtml(annotated([0.1, 0.1], { stated: { 1: '7', 2: '' } }), 2)).toContain(
      'withdraws',
    );
  });

  test('knows when it begins inside a code block', () => {
    const reasoning = '😀 Try:\n```sh\na=1\n\necho $a$b\n```\n\nDone.';
    const offsetOf = (word) => [...reasoning.slice(0, reasoning.indexOf(word))].length;
    expect(['Try', 'echo', 'Done'].map(offsetOf).map(insideCode(reasoning))).toEqual([
      false,
      true,
      false,
    ]);
  });

  test('holds its probe and the marker on it as one note', () => {
    expect(stepNotes(timelineOf(settling())).get(4)).toMatchObject([
      { probe: { answer: '7' }, marker: { kind: 'verified' } },
    ]);
  });

  test.each([
    [0, 'What is 3 + 4?'],
    [1, 'The first step.'],
  ])('that repeats %i shows it alongside', (repeats, text) => {
    const trace = annotated([0.1, 0.9]);
    trace.steps[0].text = 'The first step.';
    trace.steps[1].repeats = repeats;
    expect(stepHtml(trace, 2, { isCompared: true })).toContain(text);
    expect(stepHtml(trace, 2)).not.toContain(text);
  });
});

test('every threshold has a control with the range of its schema', () => {
  const fields = Object.fromEntries(THRESHOLD_FIELDS.map((field) => [field.name, field]));
  expect(Object.keys(fields)).toEqual(Object.keys(thresholdsSchema.shape));
  expect(fields).toMatchObject({
    redundancy: { title: 'Redundancy', min: -1, max: 1, integer: false },
    window: { min: 1, max: undefined, integer: true },
    trigger: { choices: ['previous', 'current'] },
  });
});
