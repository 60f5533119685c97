import { describe, expect, it } from 'vitest';
import { meanInterval } from '../../../src/table/bootstrap';
import {
  compare,
  comparisonCsv,
  differingQuestions,
  pairedQuestionsCsv,
  type Sides,
} from '../../../src/table/comparison';
import { readCsv, rowsOf } from './rows';

const SIDES: Sides = { column: 'model', a: 'a', b: 'b' };
const ROWS = rowsOf(
  { model: 'a', questionKey: 1, tokens: 100, correct: false },
  { model: 'a', questionKey: 1, tokens: 190, correct: false },
  { model: 'a', questionKey: 1, tokens: 310 },
  { model: 'b', questionKey: 1, tokens: 260, saved: { share: 0.5, estimated: true } },
  { model: 'a', questionKey: 2, tokens: 400, question: '=two' },
  { model: 'b', questionKey: 2, tokens: 300, correct: null },
  { model: 'a', questionKey: 3 },
  { model: 'b', questionKey: 4 },
  { model: 'b', questionKey: 5 },
  { model: 'c', questionKey: 3 },
  { model: 'a', questionKey: null },
  { model: 'b', questionKey: null },
);

describe('a comparison', () => {
  it('counts what could not be paired', () => {
    expect(compare(ROWS, SIDES)).toMatchObject({
      questions: { paired: 2, onlyA: 1, onlyB: 2 },
      withoutQuestion: 2,
    });
  });

  it("averages a question's traces first, and skips a question that one side cannot measure", () => {
    expect(compare(ROWS, SIDES).differences).toMatchObject([
      { measure: 'accuracy', questions: 1, means: { a: 1 / 3, b: 1 } },
      { measure: 'tokens', questions: 2, means: { a: 300, b: 280, estimated: false } },
      { measure: 'redundant_share' },
      { measure: 'saved', means: { a: 0, b: 0.25, estimated: true } },
      { measure: 'tokens_after_settling', questions: 0, means: null, interval: null },
    ]);
  });

  it('resamples the differences of pairs, so the spread between questions cancels', () => {
    const rows = [1, 2, 3, 4, 5].flatMap((questionKey) =>
      rowsOf(
        { model: 'a', questionKey, tokens: 1000 * questionKey },
        { model: 'b', questionKey, tokens: 1000 * questionKey + 7 },
      ),
    );
    expect(compare(rows, SIDES).differences[1]?.interval).toEqual([7, 7]);
  });

  it('ranks the questions by their gap, each with its most typical traces', () => {
    expect(differingQuestions(ROWS, SIDES, 'tokens')).toMatchObject([
      { a: 400, b: 300, traces: [4, 5] },
      { a: 200, b: 260, traces: [1, 3] },
    ]);
    expect(differingQuestions(ROWS, SIDES, 'redundant_share')).toEqual([]);
  });

  it('saves the differences and the paired questions', () => {
    expect(readCsv(comparisonCsv(compare(ROWS, SIDES), SIDES, 'all'))[1]).toMatchObject({
      ...{ measure: 'tokens', b_minus_a: '-20', interval_95_low: '', method: 'method' },
    });
    expect(readCsv(pairedQuestionsCsv(ROWS, SIDES, 'all'))).toMatchObject([
      { ids_a: 't0 t1 t2', tokens_a: '200', saved_estimated: 'true' },
      { question: "'=two", accuracy_b: '' },
    ]);
  });
});

describe('the interval of a mean', () => {
  const values = Array.from({ length: 400 }, (_, n) => n % 2);

  it('is the mean ± 1.96 standard errors where that is known to hold', () => {
    const [low, high] = meanInterval(values)!;
    const reach = (1.96 * 0.5) / Math.sqrt(400);
    expect(low).toBeCloseTo(0.5 - reach, 2);
    expect(high).toBeCloseTo(0.5 + reach, 2);
  });

  it('is the same every time and in any order', () => {
    const roots = values.map((_, n) => Math.sqrt(n));
    expect(meanInterval(roots.toReversed())).toEqual(meanInterval(roots));
  });

  it('is withheld for a handful of values', () => {
    expect(meanInterval([1, 2, 3, 4])).toBeNull();
  });
});
