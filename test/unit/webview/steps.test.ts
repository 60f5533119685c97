import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { describe, expect, test } from 'vitest';
import { buildTimeline } from '../../../src/charts/timeline';
import { thresholdsSchema } from '../../../src/exit/thresholds';
import { explainMarker } from '../../../webview/charts/explain-marker';
import { StepItem } from '../../../webview/steps/step-item';
import { splitAtExit, stepNotes } from '../../../webview/steps/step-notes';
import { THRESHOLD_FIELDS } from '../../../webview/trace/threshold-fields';
import { annotated, settling } from '../charts/annotated';

const timelineOf = (trace) => buildTimeline(trace, trace.exit.thresholds);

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
    expect(splitAtExit({ reasoning, steps }, { kept_steps: 2, offset: 18 })).toEqual({
      kept: '😀 two.',
      dropped: 'Wait, three.',
    });
    expect(splitAtExit({ reasoning, steps }, { kept_steps: 2, offset: null })).toBeNull();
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
    const props = { timeline: timelineOf(trace), number: 2, notes: [] };
    expect(render(h(StepItem, { ...props, isCompared: true }))).toContain(text);
    expect(render(h(StepItem, { ...props, isCompared: false }))).not.toContain(text);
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
