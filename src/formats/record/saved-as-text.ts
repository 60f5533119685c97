import { parseJson } from '../parse-json';

// A table's cell holds a number, a list or an object as text: JSON, or what Python prints.

const OPENS_STRUCTURE = /^\s*(?:\[\s*(?:[[{"'\]\d-]|None|null|True|False|true|false)|\{\s*["'])/;
const PYTHON_TOKEN =
  /\s*(?:(b?)('[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*")|(array\(|,\s*dtype=[^()]{1,20}\))|([\w.+-]+|[[\]{}(),:]))/y;
const PYTHON_ESCAPE = /\\(?:x(\w{2})|u(\w{4})|U(\w{8})|(.))/g;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const PYTHON_WORDS = new Map(
  Object.entries({ None: 'null', nan: 'null', True: 'true', False: 'false', '(': '[', ')': ']' }),
);

/** The list or object that a text spells out, if it does. */
export function structureIn(text: string): object | undefined {
  if (!OPENS_STRUCTURE.test(text) || !/[\]}]$/.test(text.trimEnd())) return undefined;
  for (const toJson of [String, pythonToJson]) {
    try {
      return parseJson(toJson(text.trim())) as object;
    } catch {
      // It is in the other notation, or is ordinary text.
    }
  }
  return undefined;
}

/** A number, also where it was saved as text. */
export function numberIn(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string' || !value.trim()) return undefined;
  const number = Number(/^\d{1,3}(?:,\d{3})+$/.test(value) ? value.replaceAll(',', '') : value);
  return Number.isFinite(number) ? number : undefined;
}

/** A count is whole, so a point or a space before three digits can only group thousands. */
export function countIn(value: unknown): number | undefined {
  const isGrouped = typeof value === 'string' && /^\d{1,3}(?:[.'\s]\d{3})+$/.test(value);
  const number = numberIn(isGrouped ? value.replace(/\D/g, '') : value);
  return Number.isInteger(number) ? number : undefined;
}

function pythonToJson(text: string): string {
  const tokens: string[] = [];
  for (PYTHON_TOKEN.lastIndex = 0; PYTHON_TOKEN.lastIndex < text.length;) {
    const match = PYTHON_TOKEN.exec(text);
    if (!match) throw new Error('not a Python literal');
    const [, bytes, quoted, numpy, word = ''] = match;
    if (numpy) continue;
    const token = quoted ? pythonString(quoted, Boolean(bytes)) : (PYTHON_WORDS.get(word) ?? word);
    const previous = tokens.at(-1) ?? '[';
    // NumPy prints lists without commas, and a tuple of one ends in a comma.
    if (!'[{,:'.includes(previous) && !']},:'.includes(token)) tokens.push(',');
    if (previous === ',' && token === ']') tokens.pop();
    tokens.push(token);
  }
  return tokens.join('');
}

function pythonString(quoted: string, bytes: boolean): string {
  const text = quoted
    .slice(1, -1)
    .replace(PYTHON_ESCAPE, (_, x?: string, u?: string, wide?: string, letter: string = '') => {
      const code = x ?? u ?? wide;
      return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPED[letter] ?? letter);
    });
  return JSON.stringify(bytes ? Buffer.from(text, 'latin1').toString('base64') : text);
}
