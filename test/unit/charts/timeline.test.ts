import { describe, expect, test } from 'vitest';
import { formatConfidence, plainAnswer } from '../../../src/charts/figures';
import { legend } from '../../../src/charts/legend';
import { visibleMarkers } from '../../../src/charts/marker-lane';
import { PAPER_PALETTE } from '../../../src/charts/palette';
import { panels } from '../../../src/charts/panels';
import { panView, wholeAxis, zoomView } from '../../../src/charts/step-axis';
import { buildTimeline } from '../../../src/charts/timeline';
import { probeAtStep } from '../exit/synthetic';
import { annotated, settling } from './annotated';

const timelineOf = (trace, changes = {}) =>
  buildTimeline(trace, { ...trace.exit.thresholds, ...changes });

function panelsOf(trace) {
  const [, redundancy, confidence, consistency] = panels({
    timeline: timelineOf(trace),
    similarity: [],
    view: wholeAxis(trace.steps.length),
    plotHeight: 100,
    theme: { palette: PAPER_PALETTE, fontFamily: 'serif' },
  });
  return { redundancy, confidence, consistency };
}

describe('the timeline', () => {
  test('marks only the first passing window as the exit', () => {
    expect(timelineOf(settling()).markers.map(({ kind, step }) => `${kind} ${step}`)).toEqual([
      'candidate 1',
      'candidate 3',
      'confidence 3',
      'verified 4',
      'consistency 4',
      'candidate 5',
    ]);
  });

  test('follows the thresholds', () => {
    expect(timelineOf(settling(), { confidence: 0.995 }).stop.step).toBe(5);
    expect(timelineOf(settling(), { confidence: 1 }).stop).toBeNull();
  });

  test('tells a loop exit from a loop bound that is no exit', () => {
    const loop = { window: 9, loop_run: 2, loop_min_step: 1 };
    expect(timelineOf(settling(), loop).stop).toMatchObject({ kind: 'loop', step: 3 });
    const { markers, stop } = timelineOf(settling(), { ...loop, loop_min_confidence: 1 });
    expect(stop).toBeNull();
    expect(markers.map(({ kind }) => kind)).toContain('loop-bound');
  });

  test('puts a probe inside a step at its share of that step, and shades what follows', () => {
    const probes = [{ offset: 125, answer: '8', confidence: 0.5 }];
    const { answers, unprobed } = timelineOf(annotated([0.1, 0.1, 0.1], { probes }));
    expect(answers).toMatchObject([{ x: 1.75, step: 2, verdict: 'wrong' }]);
    expect(unprobed).toEqual({ from: 1.75, to: 3.5 });
  });

  test('joins flagged steps into one phase', () => {
    expect(timelineOf(settling()).phases).toEqual([
      { phase: 'calculate', from: 0.5, to: 3.5 },
      { phase: 'repetition', from: 3.5, to: 6.5 },
      { phase: 'calculate', from: 6.5, to: 8.5 },
    ]);
  });

  test('keeps the kind of flagged steps', () => {
    expect(timelineOf(settling()).kinds).toEqual([{ phase: 'calculate', from: 0.5, to: 8.5 }]);
  });

  test('without probes, has stated answers and no verified exit', () => {
    const timeline = timelineOf(annotated([0.1, 0.9, 0.9, 0.9], { stated: { 1: '7' } }));
    expect(timeline).toMatchObject({ answerSource: 'stated', measured: [], unprobed: null });
    const labels = legend(timeline).symbols.map(({ label }) => label);
    expect(labels).toEqual(['candidate exit', 'candidate', 'right']);
  });
});

describe('the charts', () => {
  test('set 0.98 and 0.999 a quarter of the height apart, and keep 0 and 1 on the scale', () => {
    const probes = [0, 0.98, 0.999, 1].map((value, at) => probeAtStep(at + 1, '7', value));
    const { config } = panelsOf(annotated([0, 0, 0, 0], { probes })).confidence;
    const { min, max } = config.options.scales.y;
    const heights = config.data.datasets[0].data.map(({ y }) => (y - min) / (max - min));
    expect(heights[2] - heights[1]).toBeGreaterThan(0.25);
    expect(heights[0]).toBeGreaterThan(0);
    expect(heights[3]).toBeLessThan(1);
  });

  test('say what confidence needs when there are no probes', () => {
    const { confidence } = panelsOf(annotated([0.1, 0.9]));
    expect(confidence.config.data.datasets).toEqual([]);
    expect(confidence.empty).toMatch(/recorded probes with log-probabilities/);
  });

  test('draw means when a view holds too many steps, and say so', () => {
    const scores = Array.from({ length: 600 }, (_, index) => index % 2);
    const { config, keys } = panelsOf(annotated(scores)).redundancy;
    expect(config.data.datasets[0].data.slice(0, 2)).toEqual([
      { x: 1.5, y: 0.5 },
      { x: 3.5, y: 0.5 },
    ]);
    expect(keys[0].label).toBe('Redundancy (means of 2)');
  });

  test('keep a negative cosine on the scale', () => {
    const { config } = panelsOf(annotated([null, -0.4, 0.9])).redundancy;
    expect(config.options.scales.y.min).toBeLessThan(-0.4);
  });

  test('describe their curves in words', () => {
    const { redundancy, consistency } = panelsOf(settling());
    expect(redundancy.description).toContain('8 steps, 3 flagged');
    expect(consistency.description).toContain(
      '4 probed answers, ending with 7 (right), 3 in a row',
    );
  });

  test('thin crowded candidates, but never the exit', () => {
    const { markers, stop } = timelineOf(
      annotated(Array(2000).fill(0.9), { stated: { 900: '7' } }),
    );
    const shown = visibleMarkers(markers, wholeAxis(2000), 250);
    expect(shown.length).toBeLessThan(40);
    expect(shown).toContain(stop);
    expect(visibleMarkers(markers, { from: 10, to: 20 }, 250)).toHaveLength(10);
  });
});

test('zooming and panning stay within the trace', () => {
  expect(zoomView(wholeAxis(100), 2, 0.5, 100)).toEqual({ from: 0.5, to: 50.5 });
  expect(zoomView({ from: 60, to: 100 }, 0.1, 90, 100)).toEqual(wholeAxis(100));
  expect(panView({ from: 10, to: 20 }, 500, 100)).toEqual({ from: 90.5, to: 100.5 });
  expect(zoomView(wholeAxis(1), 8, 1, 1)).toEqual(wholeAxis(1));
});

test('a confidence is never rounded up to a threshold that it missed', () => {
  const shown = [0.97999, 0.98, 0.99999, 1].map(formatConfidence);
  expect(shown).toEqual(['0.979', '0.980', '0.9999', '1.0000']);
});

test.each([
  ['\\dfrac{\\pi}{2}', 'π/2'],
  ['\\frac{1+\\sqrt{5}}{2}', '(1+√5)/2'],
  ['\\left( 3, \\infty \\right)', '(3, ∞)'],
  ['90^\\circ', '90°'],
  ['\\text{(B)}', '(B)'],
  ['', '(empty)'],
])('the answer %s is labelled %s', (tex, label) => {
  expect(plainAnswer(tex)).toBe(label);
});
