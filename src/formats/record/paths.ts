/** The keys and indexes that lead to a value. `EACH` stands for every item of a list or object. */
export type Path = readonly (string | number | typeof EACH)[];

export const EACH = null;

const SEGMENT = /\[(-?\d+|\*|"(?:[^"\\]|\\.)*")\]|(?:^|(?<=.)\.)([^.[\]]+)/y;
const PLAIN_KEY = /^[^.[\]\s](?:[^.[\]]*[^.[\]\s])?$/;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads `a.b[0]["c.d"]`; null when it is malformed. */
export function parsePath(text: string): Path | null {
  const path: Path[number][] = [];
  for (SEGMENT.lastIndex = 0; SEGMENT.lastIndex < text.length;) {
    const [, index, key] = SEGMENT.exec(text) ?? [];
    if (key !== undefined) path.push(key);
    else if (index === undefined) return null;
    else if (index === '*') path.push(EACH);
    else if (!index.startsWith('"')) path.push(Number(index));
    else {
      try {
        path.push(JSON.parse(index) as string);
      } catch {
        return null;
      }
    }
  }
  return path;
}

export function formatPath(path: Path): string {
  let text = '';
  for (const key of path) {
    if (typeof key !== 'string') text += `[${key ?? '*'}]`;
    else if (PLAIN_KEY.test(key)) text += text ? `.${key}` : key;
    else text += `[${JSON.stringify(key)}]`;
  }
  return text;
}
