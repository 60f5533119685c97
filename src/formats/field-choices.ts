import { excerpt } from '../trace/code-points';
import { decodeText } from './bytes';
import type { RawRecord } from './containers/container';
import { parseJson } from './parse-json';
import { formatPath, type Path } from './paths';

export function fieldChoices({ json }: RawRecord): { path: string; sample: string }[] {
  const walk = (value: unknown, path: Path): { path: string; sample: string }[] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, item]) =>
          walk(item, [...path, Array.isArray(value) ? Number(key) : key]),
        )
      : [{ path: formatPath(path), sample: excerpt(String(value), 80) }];
  return walk(parseJson(decodeText(json)), []);
}
