import { buildTrace } from './record/build-trace';
import { stripVTControlCharacters } from 'node:util';
import { decodeText } from './bytes';
import type { RawRecord } from './containers/container';
import { Field } from './record/field';
import { joinGold, type GoldAnswers } from './record/gold-answers';
import { explainNoReasoning } from './record/no-reasoning';
import type { Reading } from './options';
import { parseJson } from './parse-json';
import { messageOf, type Problem } from './problem';
import { RecordView } from './record/record-view';
import { FROM_GOLD_FILE, type Mapping, type RolePaths } from './roles';
import { SHAPES } from './shapes/registry';
import type { Found, ReadTrace } from './shapes/shape';

type Mapped = ReadTrace & { mapping: Mapping };

export type Entry = (Mapped & { line: number }) | { problem: Problem };

/**
 * The traces in one record, or what kept them from being read. A generation that failed part-way
 * gives its trace and then a problem. `number` counts the file's records from 1. It needs no other
 * record and does no I/O, so records can be read in any order or thread.
 */
export function readRecord(raw: RawRecord, number: number, { fields, gold }: Reading): Entry[] {
  const { line } = raw;
  return attempt(() => readView(openRecord(raw, number, fields), gold)).map((read) =>
    typeof read === 'string' ? { problem: { line, message: read } } : { ...read, line },
  );
}

export function openRecord(
  { json, shared }: RawRecord,
  number: number,
  chosen: RolePaths = {},
): RecordView {
  const value = parseJson(decodeText(json));
  // A text may have been captured from a terminal, with its colours.
  const record = new Field(typeof value === 'string' ? stripVTControlCharacters(value) : value);
  return new RecordView(record, {
    number: String(number),
    shared: new Field(shared),
    chosen,
    depth: 0,
  });
}

/** The first shape that takes the record, and what it finds there. */
export function recognise(view: RecordView): { shape: string; found: Found[] } | null {
  for (const shape of SHAPES) {
    const found = shape.read(view, isKnown);
    if (found) return { shape: shape.name, found };
  }
  return null;
}

function isKnown(view: RecordView): boolean {
  try {
    return recognise(view) !== null;
  } catch {
    return true;
  }
}

/** Traces, and the messages of problems. */
function readView(view: RecordView, gold?: GoldAnswers, outerShape?: string): (Mapped | string)[] {
  const recognised = recognise(view);
  if (!recognised) throw new Error(explainNoReasoning(view));
  const shape = outerShape ?? recognised.shape;

  return recognised.found.flatMap((found) => {
    if ('view' in found) {
      const inner = attempt(() => readView(found.view, gold, found.view.scope.within && shape));
      return inner.map((read) => (typeof read === 'string' ? `${found.place}: ${read}` : read));
    }
    if ('trace' in found)
      return [withGold({ ...found, mapping: { shape, fields: {} } }, view, gold)];
    return attempt(() => {
      const { trace, paths, failure } = buildTrace(view, found);
      const isAsked = !found.earlier || trace.gold !== null;
      const read = withGold(
        { trace, mapping: { shape, fields: paths } },
        view,
        isAsked ? gold : undefined,
      );
      return failure === undefined
        ? [read]
        : [read, `the generation failed: ${failure}; what came before is kept`];
    });
  });
}

function withGold(read: Mapped, view: RecordView, answers?: GoldAnswers): Mapped {
  const { trace, mapping } = read;
  const gold = answers && joinGold(answers, view, trace.question);
  if (gold === undefined) return read;
  const replaced = trace.gold !== null && trace.gold !== gold;
  const fields = replaced ? { ...trace.fields, record_gold: trace.gold } : trace.fields;
  const paths = { ...mapping.fields, gold: FROM_GOLD_FILE };
  return { ...read, trace: { ...trace, gold, fields }, mapping: { ...mapping, fields: paths } };
}

function attempt(read: () => (Mapped | string)[]): (Mapped | string)[] {
  try {
    return read();
  } catch (error) {
    return [messageOf(error)];
  }
}
