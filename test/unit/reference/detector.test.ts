import { isDeepStrictEqual } from 'node:util';
import { expect, it } from 'vitest';
import { crossValidate, summarize } from '../../../scripts/fitting/detector-evaluation';
import { fitDetector } from '../../../scripts/fitting/detector-training';
import weights from '../../../src/detect/builtin/weights.json';
import { describeWithData, readRecords } from './shared-data';

const LABELS = 'labels/redundancy.jsonl.gz';
const TIMEOUT = 600_000;
/** The folds behind the figures in docs/detector.md. */
const SEED = 2;

describeWithData('the builtin detector on labelled traces', () => {
  it(
    'separates redundant steps from new ones, with calibrated scores',
    { timeout: TIMEOUT },
    () => {
      const traces = readRecords(LABELS);
      const figures = summarize(crossValidate(traces, SEED));
      expect(figures.steps).toBe(traces.flatMap(({ steps }) => steps).length);
      expect(figures.auc).toBeGreaterThan(0.87);
      expect(figures.ece).toBeLessThan(0.03);
      expect(figures.brier).toBeLessThan(0.135);
      expect(figures.lateNew).toBeLessThan(0.85);
      expect(figures.lateRedundant).toBeGreaterThan(0.95);
      expect(figures.repeatSource).toBeGreaterThan(0.4);
    },
  );

  it('ships the weights that the current features give', { timeout: TIMEOUT }, () => {
    const refitted = JSON.parse(JSON.stringify(fitDetector(readRecords(LABELS))));
    expect(isDeepStrictEqual(refitted, weights), 'run `npm run fit:detector`').toBe(true);
  });
});
