import type { ListedOutline, OutlineProbe, OutlineStep } from '../../exit/outline';
import type { Problem } from '../../formats/problem';

/** What scoring found in one record: for each of its traces, the content hash and the outline. */
export type Digest = ({ hash: string; outline: ListedOutline } | { problem: Problem })[];

// Steps and probes are stored by column, which takes a quarter of the room.
const STEP_COLUMNS = [
  'start',
  'end',
  'closed_at',
  'redundancy',
  'repeats',
  'stated',
  'token_position',
  'label',
  'merged',
] satisfies (keyof OutlineStep)[];
const PROBE_COLUMNS = [
  'answer',
  'confidence',
  'offset',
  'step',
  'token_position',
  'tokens',
] satisfies (keyof OutlineProbe)[];
/** Columns in which null is a value, rather than JSON's spelling of undefined. */
const NULLABLE = new Set(['redundancy', 'repeats', 'stated', 'confidence']);

type Columns = Record<string, unknown[]>;
type Packed = (
  { hash: string; outline: { steps: Columns; probes: Columns } } | { problem: Problem }
)[];

export function encodeDigest(digest: Digest): string {
  const packed: Packed = digest.map((entry) => {
    if ('problem' in entry) return entry;
    const steps = toColumns(entry.outline.steps, STEP_COLUMNS);
    const probes = toColumns(entry.outline.probes, PROBE_COLUMNS);
    return { hash: entry.hash, outline: { ...entry.outline, steps, probes } };
  });
  return JSON.stringify(packed);
}

export function decodeDigest(text: string): Digest {
  return (JSON.parse(text) as Packed).map((entry) => {
    if ('problem' in entry) return entry;
    const { steps, probes } = entry.outline;
    const outline = { ...entry.outline, steps: toRows(steps), probes: toRows(probes) };
    return { hash: entry.hash, outline: outline as ListedOutline };
  });
}

function toColumns<Row>(rows: Row[], keys: (keyof Row & string)[]): Columns {
  const present = keys.filter((key) => rows.some((row) => row[key] !== undefined));
  return Object.fromEntries(present.map((key) => [key, rows.map((row) => row[key])]));
}

function toRows(columns: Columns): object[] {
  const rows: Record<string, unknown>[] = [];
  for (const [key, values] of Object.entries(columns)) {
    values.forEach((value, index) => {
      (rows[index] ??= {})[key] = NULLABLE.has(key) ? value : (value ?? undefined);
    });
  }
  return rows;
}
