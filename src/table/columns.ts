import type { FieldValue } from '../exit/outline';
import { percent } from '../trace/wording';
import type { TraceRow } from './row';

export type Cell = FieldValue | null;

/** Decides how a column is filtered: by its values, by a range, or by a part of its text. */
export type ColumnKind = 'choice' | 'number' | 'share' | 'text';

export interface Column {
  title: string;
  /** Absent for a record's field, whose values decide. */
  kind?: ColumnKind;
  hint?: string;
  value(row: TraceRow): Cell;
  estimated?(row: TraceRow): boolean;
}

const FIELD_PREFIX = 'fields.';

const settlingEstimated = ({ settled }: TraceRow) => settled?.estimated ?? false;

export const COLUMNS = {
  id: { title: 'Id', kind: 'text', value: (row) => row.id },
  question: {
    title: 'Question',
    kind: 'text',
    hint: 'The start of the question or, without one, of the thinking',
    value: (row) => row.question,
  },
  model: { title: 'Model', kind: 'choice', value: (row) => row.model },
  dataset: {
    title: 'Dataset',
    kind: 'choice',
    hint: "The record's dataset field, or else its file",
    value: (row) => row.fields.dataset ?? row.file ?? null,
  },
  file: { title: 'File', kind: 'choice', value: (row) => row.file ?? null },
  correctness: {
    title: 'Correctness',
    kind: 'choice',
    value: ({ verdict, correct }) =>
      verdict !== 'unknown' ? verdict : correct === false ? 'no answer' : 'not graded',
  },
  status: { title: 'Status', kind: 'choice', value: (row) => row.status },
  tokens: {
    title: 'Tokens',
    kind: 'number',
    hint: 'The length of the thinking and the reply',
    value: (row) => row.tokens.total,
    estimated: (row) => row.tokens.source === 'estimate',
  },
  steps: { title: 'Steps', kind: 'number', value: (row) => row.steps },
  redundant_share: {
    title: 'Redundant share',
    kind: 'share',
    hint: 'The share of steps that your labels, or else the detector, call redundant',
    value: ({ redundant, steps }) => (steps === 0 ? null : redundant / steps),
  },
  exit: { title: 'Exit', kind: 'choice', value: (row) => row.exit },
  saved: {
    title: 'Saved',
    kind: 'share',
    hint: 'The share of tokens that the exit saves, after paying for its probes',
    value: (row) => row.saved?.share ?? null,
    estimated: (row) => row.saved?.estimated ?? false,
  },
  exit_correctness: {
    title: 'Answer at the exit',
    kind: 'choice',
    value: ({ exitVerdict }) => (exitVerdict === 'unknown' ? 'not graded' : exitVerdict),
  },
  answer_changes: {
    title: 'Answer changes',
    kind: 'number',
    hint: 'How often the probed answer changes or, without probes, the stated one',
    value: (row) => row.answerChanges,
  },
  lost_answer: {
    title: 'Was right, ended wrong',
    kind: 'choice',
    hint: 'A probed or stated answer was right, and the trace ended on a wrong one or on none',
    value: (row) => row.lostAnswer,
  },
  necessary_tokens: {
    title: 'Necessary tokens',
    kind: 'number',
    hint: 'The tokens written until the answer became the final one for good',
    value: (row) => row.settled?.tokens ?? null,
    estimated: settlingEstimated,
  },
  tokens_after_settling: {
    title: 'Tokens after settling',
    kind: 'number',
    hint: 'The tokens after the answer became the final one for good, with the reply',
    value: ({ settled, tokens }) => settled && tokens.total - settled.tokens,
    estimated: settlingEstimated,
  },
  decision: { title: 'Your decision', kind: 'choice', value: (row) => row.decision ?? null },
  note: { title: 'Your note', kind: 'text', value: (row) => row.note ?? null },
  labels: { title: 'Your labels', kind: 'number', value: (row) => row.labels },
} satisfies Record<string, Column>;

export type ColumnId = keyof typeof COLUMNS | `${typeof FIELD_PREFIX}${string}`;

export function fieldColumn(path: string): ColumnId {
  return `${FIELD_PREFIX}${path}`;
}

export function columnOf(id: ColumnId): Column {
  if (Object.hasOwn(COLUMNS, id)) return COLUMNS[id as keyof typeof COLUMNS];
  if (!id.startsWith(FIELD_PREFIX)) throw new Error(`the table has no column "${id}"`);
  const path = id.slice(FIELD_PREFIX.length);
  return {
    title: path,
    value: ({ fields }) => (Object.hasOwn(fields, path) ? (fields[path] ?? null) : null),
  };
}

/** A number of a built-in column is rounded; a record's own is shown as it is. */
export function formatCell(value: Cell, kind?: ColumnKind, estimated = false): string {
  if (value === null) return '–';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string' || (kind !== 'share' && kind !== 'number')) return String(value);
  const figure = kind === 'share' ? percent(value) : Math.round(value).toLocaleString('en-US');
  return estimated ? `~${figure}` : figure;
}

const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** Numbers, then text with "a9" before "a10", then no value. */
export function compareCells(a: Cell, b: Cell): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (typeof a === 'string') return typeof b === 'string' ? naturally(a, b) : 1;
  return typeof b === 'string' ? -1 : Number(a) - Number(b);
}
