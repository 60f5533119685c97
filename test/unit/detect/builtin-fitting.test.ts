import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fitTrees } from '../../../scripts/fitting/boosted-trees';
import { foldsByQuestion } from '../../../scripts/fitting/folds';
import { readLabelledTraces } from '../../../scripts/fitting/labelled-traces';
import { fitLogistic } from '../../../scripts/fitting/logistic';
import { auc, brierScore, calibrationError } from '../../../scripts/fitting/metrics';
import { seededRandom } from '../../../scripts/fitting/random';
import { fitRanker } from '../../../scripts/fitting/ranker';
import { sigmoid } from '../../../src/detect/builtin/linear';
import { compileTrees } from '../../../src/detect/builtin/trees';

const TREES = { trees: 60, depth: 3, learningRate: 0.2, l2: 5, rowShare: 0.8, columnShare: 1 };

function randomRows(count: number, random: () => number) {
  return Array.from({ length: count }, () => Float64Array.of(random(), random(), random()));
}

describe('the learners', () => {
  it('fits trees to an interaction, the same way each time', () => {
    const rule = (row) => row[0] > 0.3 !== row[1] > 0.6;
    const examples = randomRows(2000, seededRandom(5)).map((row) => ({ row, label: rule(row) }));
    const trees = fitTrees(examples, TREES);
    const logOdds = compileTrees(trees);
    const wrong = randomRows(1000, seededRandom(6)).filter((row) => logOdds(row) > 0 !== rule(row));
    expect(wrong.length).toBeLessThan(40);
    expect(fitTrees(examples, TREES)).toEqual(trees);
  });

  it('refuses to fit trees to one label', () => {
    expect(() => fitTrees([{ row: Float64Array.of(1), label: true }], TREES)).toThrow(
      'both labels',
    );
  });

  it('recovers the weights behind logistic labels', () => {
    const random = seededRandom(7);
    const examples = randomRows(20_000, random).map((row) => ({
      columns: Int32Array.of(0, 1, 2),
      values: Float32Array.from(row),
      label: random() < sigmoid(3 * row[0] - 2 * row[1] - 1),
    }));
    const { weights, bias } = fitLogistic(examples, 3, { rate: 0.2, passes: 5 });
    expect([...weights, bias]).toEqual([3, -2, 0, -1].map((value) => expect.closeTo(value, 0.4)));
  });

  it('ranks by the column that decides the choice', () => {
    const random = seededRandom(8);
    const choices = Array.from({ length: 300 }, () => {
      const candidates = randomRows(4, random).sort((a, b) => a[1] - b[1]);
      return { candidates, chosen: 3, importance: 1 };
    });
    const [first, second, third] = fitRanker(choices, 3, { rate: 0.5, passes: 5 });
    expect(second).toBeGreaterThan(10 * Math.max(Math.abs(first), Math.abs(third)));
  });
});

describe('the evaluation', () => {
  it('computes AUC with ties, the Brier score and the calibration error', () => {
    const predictions = [
      { probability: 0.2, label: false },
      { probability: 0.6, label: false },
      { probability: 0.6, label: true },
      { probability: 1, label: true },
    ];
    expect(auc(predictions)).toBe(3.5 / 4);
    expect(brierScore(predictions)).toBeCloseTo((0.04 + 0.36 + 0.16) / 4);
    expect(calibrationError(predictions)).toBeCloseTo((0.2 + 0.2) / 4);
  });

  it('holds each trace out once, and never trains on its question', () => {
    const traces = Array.from({ length: 60 }, (_, id) => ({ id, question: `q${id % 17}` }));
    const folds = foldsByQuestion(traces, 5, 3);
    expect(folds.flatMap(({ heldOut }) => heldOut).sort((a, b) => a.id - b.id)).toEqual(traces);
    for (const { training, heldOut } of folds) {
      const seen = new Set(training.map(({ question }) => question));
      expect(heldOut.filter(({ question }) => seen.has(question))).toEqual([]);
    }
    expect(() => foldsByQuestion(traces.slice(0, 3), 5, 3)).toThrow('found 3');
  });

  it('names the line and the cause of a bad labelled trace', () => {
    const folder = mkdtempSync(join(tmpdir(), 'labels-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const good = { id: 'a', question: 'q', steps: ['s'], labels: ['new'], repeats: [null] };
    const path = join(folder, 'labels.jsonl');
    writeFileSync(
      path,
      [good, { ...good, labels: [] }].map((trace) => JSON.stringify(trace)).join('\n'),
    );
    expect(() => readLabelledTraces(path)).toThrow(/line 2: .*one entry for each step/);
  });
});
