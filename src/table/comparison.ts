import { group, least, mean } from 'd3-array';
import { meanInterval } from './bootstrap';
import { columnOf, COLUMNS, type Cell, type ColumnId } from './columns';
import { toCsv } from './csv';
import { methodsOf } from './overview';
import type { TraceKey, TraceRow } from './row';

interface Measure {
  title: string;
  kind: 'number' | 'share';
  value: (row: TraceRow) => number | null;
  estimated?: (row: TraceRow) => boolean;
}

export const MEASURES = {
  accuracy: {
    title: 'Accuracy',
    kind: 'share',
    value: ({ correct }) => (correct === null ? null : Number(correct)),
  },
  tokens: COLUMNS.tokens,
  redundant_share: COLUMNS.redundant_share,
  saved: { ...COLUMNS.saved, value: (row) => row.saved?.share ?? 0 },
  tokens_after_settling: COLUMNS.tokens_after_settling,
} satisfies Record<string, Measure>;

export type MeasureId = keyof typeof MEASURES;

const MEASURE_IDS = Object.keys(MEASURES) as MeasureId[];
const LISTED_QUESTIONS = 50;

/** Two values of one column, such as two models. */
export interface Sides {
  column: ColumnId;
  a: Cell;
  b: Cell;
}

/** Each side's mean, and whether an estimate went into either. */
export interface Means {
  a: number;
  b: number;
  estimated: boolean;
}

export interface Difference {
  measure: MeasureId;
  /** The paired questions on which both sides have this measure. */
  questions: number;
  means: Means | null;
  /** Of `b - a`. */
  interval: [low: number, high: number] | null;
}

export interface DifferingQuestion extends Means {
  question: string;
  /** Each side's trace that lies nearest to that side's mean. */
  traces: [TraceKey, TraceKey];
}

export interface Comparison {
  questions: { paired: number; onlyA: number; onlyB: number };
  /** Traces of either side that have no question to be joined by. */
  withoutQuestion: number;
  differences: Difference[];
  methods: string[];
}

interface Pair {
  question: string;
  a: TraceRow[];
  b: TraceRow[];
}

function join(rows: TraceRow[], sides: Sides) {
  const column = columnOf(sides.column);
  const isOn = (side: Cell) => (row: TraceRow) => column.value(row) === side;
  const members = rows.filter((row) => isOn(sides.a)(row) || isOn(sides.b)(row));
  const byQuestion = group(members, ({ questionKey }) => questionKey);
  const withoutQuestion = byQuestion.get(null)?.length ?? 0;
  byQuestion.delete(null);

  const all = [...byQuestion.values()].map((traces): Pair => ({
    question: traces[0]?.question ?? '',
    a: traces.filter(isOn(sides.a)),
    b: traces.filter(isOn(sides.b)),
  }));
  const pairs = all.filter(({ a, b }) => a.length > 0 && b.length > 0);
  const onlyA = all.filter(({ b }) => b.length === 0).length;
  const questions = { paired: pairs.length, onlyA, onlyB: all.length - pairs.length - onlyA };
  return { pairs, questions, withoutQuestion, methods: methodsOf(members) };
}

function meansOf(pair: Pair, { value, estimated }: Measure): Means | null {
  const [a, b] = [mean(pair.a, value), mean(pair.b, value)];
  if (a === undefined || b === undefined) return null;
  return { a, b, estimated: !!estimated && (pair.a.some(estimated) || pair.b.some(estimated)) };
}

/** Joins the sides by question. A question's traces are averaged first, so each counts once. */
export function compare(rows: TraceRow[], sides: Sides): Comparison {
  const { pairs, ...joined } = join(rows, sides);
  const differences = MEASURE_IDS.map((measure): Difference => {
    const measured = pairs.flatMap((pair) => meansOf(pair, MEASURES[measure]) ?? []);
    const [a, b] = [mean(measured, ({ a }) => a), mean(measured, ({ b }) => b)];
    const estimated = measured.some((each) => each.estimated);
    return {
      measure,
      questions: measured.length,
      means: a === undefined || b === undefined ? null : { a, b, estimated },
      interval: meanInterval(measured.map((each) => each.b - each.a)),
    };
  });
  return { ...joined, differences };
}

export function differingQuestions(
  rows: TraceRow[],
  sides: Sides,
  id: MeasureId,
): DifferingQuestion[] {
  const measure: Measure = MEASURES[id];
  const gap = ({ a, b }: Means) => Math.abs(b - a);
  const nearest = (traces: TraceRow[], to: number) =>
    least(traces, (row) => Math.abs((measure.value(row) ?? Infinity) - to))?.key ?? 0;
  return join(rows, sides)
    .pairs.flatMap((pair) => {
      const means = meansOf(pair, measure);
      return means && gap(means) > 0 ? [{ pair, means }] : [];
    })
    .sort((x, y) => gap(y.means) - gap(x.means))
    .slice(0, LISTED_QUESTIONS)
    .map(({ pair, means }) => ({
      ...means,
      question: pair.question,
      traces: [nearest(pair.a, means.a), nearest(pair.b, means.b)],
    }));
}

/** `scope` says which traces were counted. */
export function comparisonCsv(comparison: Comparison, sides: Sides, scope: string): string {
  return toCsv(
    comparison.differences.map(({ measure, questions, means, interval }) => ({
      measure,
      a: sides.a,
      b: sides.b,
      mean_a: means?.a,
      mean_b: means?.b,
      b_minus_a: means && means.b - means.a,
      interval_95_low: interval?.[0],
      interval_95_high: interval?.[1],
      estimated: means?.estimated,
      questions,
      questions_only_in_a: comparison.questions.onlyA,
      questions_only_in_b: comparison.questions.onlyB,
      scope,
      method: comparison.methods.join(' | '),
    })),
  );
}

/** One line for each paired question, with every measure of both sides. */
export function pairedQuestionsCsv(rows: TraceRow[], sides: Sides, scope: string): string {
  const { pairs, methods } = join(rows, sides);
  return toCsv(
    pairs.map((pair) => {
      const line: Record<string, unknown> = { question: pair.question };
      for (const side of ['a', 'b'] as const) {
        line[side] = sides[side];
        line[`ids_${side}`] = pair[side].map(({ id }) => id).join(' ');
      }
      for (const id of MEASURE_IDS) {
        const measure: Measure = MEASURES[id];
        for (const side of ['a', 'b'] as const)
          line[`${id}_${side}`] = mean(pair[side], measure.value);
        if (measure.estimated)
          line[`${id}_estimated`] = [...pair.a, ...pair.b].some(measure.estimated);
      }
      return { ...line, scope, method: methods.join(' | ') };
    }),
  );
}
