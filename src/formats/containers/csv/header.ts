import { Field } from '../../record/field';
import { usualFields, type Named } from '../../record/field-names';

const DELIMITERS = [',', ';', '\t', '|'];
const DECLARED_DELIMITER = /^"?sep=(.)"?[,;\t]*$/i;
const LONGEST_NAME = 120;
/** Titles, notes and empty rows may stand above the header. */
export const HEADER_LINES = 30;

const OF_THE_MODEL: Named[] = ['reasoning', 'response'];
const TELLING: Named[] = [...OF_THE_MODEL, 'id', 'model', 'question', 'gold'];

export interface Header {
  /** Of its line, from 0. */
  index: number;
  delimiter: string;
  /** Whether a space follows each delimiter. */
  padded: boolean;
}

interface Candidate extends Header {
  names: string[];
  known: Named[];
}

/** The line with the most of the usual column names, or else the first with several names. */
export function findHeader(lines: string[]): Header | undefined {
  const candidates = candidatesIn(lines);
  const mostKnown = Math.max(0, ...candidates.map(({ known }) => known.length));
  const best = candidates.filter(({ known }) => known.length === mostKnown);
  const wide = best.find(({ names }) => names.length > 1);
  // A title has fewer cells than the row below it.
  const below = wide && best.find(({ index }) => index > wide.index);
  const isTitle =
    below?.delimiter === wide?.delimiter &&
    Number(below?.names.length) > Number(wide?.names.length);
  return (isTitle ? below : wide) ?? best[0];
}

/** Whether text without a file name starts with a table's header, which prose never does. */
export function namesTraceColumns(head: string): boolean {
  const lines = head.split(/\r\n?|\n/, 3).filter(Boolean);
  const [first] = candidatesIn(lines);
  if (!first || (first.index > 0 && !DECLARED_DELIMITER.test(lines[0] ?? ''))) return false;
  const { known, names, delimiter, padded } = first;
  return (
    known.length >= 2 &&
    known.some((role) => OF_THE_MODEL.includes(role)) &&
    delimiter !== '|' &&
    (!padded || names.every((name) => !name.includes(' '))) &&
    Boolean(lines[first.index + 1]?.includes(delimiter) || lines[first.index + 1]?.startsWith('"'))
  );
}

/** Each line, cut by its likeliest delimiter, up to the first that is plainly data. */
function candidatesIn(lines: string[]): Candidate[] {
  const declared = DECLARED_DELIMITER.exec(lines[0] ?? '')?.[1];
  const candidates: Candidate[] = [];
  for (const [index, line] of lines.entries()) {
    if (declared && index === 0) continue;
    if (line.split('"').length % 2 === 0 || /<\/?think/i.test(line)) break;
    const [best] = (declared ? [declared] : DELIMITERS)
      .map((delimiter) => candidateOf(line, index, delimiter))
      .sort((a, b) => b.known.length - a.known.length || b.names.length - a.names.length);
    const isNote = /^"?#/.test(line) && !best?.known.length;
    if (!best || isNote || !/[^\s",;|]/.test(line)) continue;
    if (best.names.every(({ length }) => length <= LONGEST_NAME)) candidates.push(best);
    else if (candidates.some(({ names }) => names.length > 1)) break;
  }
  return candidates;
}

function candidateOf(line: string, index: number, delimiter: string): Candidate {
  const cells = line.split(delimiter);
  const names = cells.map((cell) => cell.replaceAll('"', '').trim()).filter(Boolean);
  const usual = usualFields(new Field(Object.fromEntries(names.map((name) => [name, name]))));
  const padded = cells.length > 1 && cells.slice(1).every((cell) => cell.startsWith(' '));
  const known = TELLING.filter((role) => usual(role).length > 0);
  return { index, delimiter, padded, names, known };
}
