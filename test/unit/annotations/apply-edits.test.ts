import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdits, inverseOf } from '../../../src/annotations/apply-edits';

const traceWith = (...edges) => ({
  verdict: 'wrong',
  steps: edges.slice(1).map((end, index) => ({ start: edges[index], end })),
});
const label = (start, end, value) => ({ kind: 'label', start, end, value });
const labelsOf = (trace) => trace.steps.map((step) => step.label ?? null);

it('keeps the latest value of each annotation, and the verdict that was corrected', () => {
  const edited = applyEdits(traceWith(0, 10, 20), [
    label(10, 20, 'check'),
    label(10, 20, 'repeat'),
    { kind: 'note', value: 'gone' },
    { kind: 'note', value: null },
    { kind: 'cut', value: 10 },
    { kind: 'verdict', value: 'right' },
  ]);
  expect(labelsOf(edited)).toEqual([null, 'repeat']);
  expect(edited.verdict).toBe('right');
  expect(edited.annotations).toEqual({
    labels: [{ start: 10, end: 20, label: 'repeat' }],
    cut: 10,
    verdict: 'right',
    graded_verdict: 'wrong',
  });
  expect(applyEdits(edited, [{ kind: 'verdict', value: null }]).verdict).toBe('wrong');
});

it("carries labels over to another segmenter's steps", () => {
  const made = [label(0, 100, 'new'), label(100, 200, 'repeat')];
  const recut = traceWith(0, 40, 110, 160, 200, 300);
  expect(labelsOf(applyEdits(recut, made))).toEqual(['new', 'new', 'repeat', 'repeat', null]);
  expect(labelsOf(applyEdits(recut, [...made, label(110, 160, null)]))).toEqual([
    'new',
    'new',
    null,
    'repeat',
    null,
  ]);
});

it('takes any run of edits back with their inverses', () => {
  const orNull = (...values) => fc.constantFrom(null, ...values);
  const edit = fc.oneof(
    fc
      .tuple(fc.nat(2), orNull('new', 'check'))
      .map(([n, value]) => label(10 * n, 10 * n + 10, value)),
    fc.record({ kind: fc.constant('verdict'), value: orNull('right', 'unknown') }),
    fc.record({ kind: fc.constant('cut'), value: orNull(0, 10) }),
    fc.record({ kind: fc.constant('decision'), value: orNull('accepted', 'rejected') }),
  );
  const original = traceWith(0, 10, 20, 30);
  fc.assert(
    fc.property(fc.array(edit), (edits) => {
      const inverses = edits.map((made, n) =>
        inverseOf(applyEdits(original, edits.slice(0, n)), made),
      );
      expect(applyEdits(original, [...edits, ...inverses.reverse()])).toEqual(original);
    }),
    { seed: 1 },
  );
});
