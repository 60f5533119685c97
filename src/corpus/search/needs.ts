import type { TextQuery } from '../../table/row-source';

/** The literal texts that every match of a query holds. `{ all: [] }` is met by anything. */
export type Need = string | { all: Need[] } | { any: Need[] };

export async function needOf({ text, regex }: TextQuery): Promise<Need> {
  return regex ? (await import('./pattern-needs')).needOfPattern(text) : text;
}
