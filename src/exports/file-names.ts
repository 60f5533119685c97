import { excerpt } from '../trace/code-points';

/** Leaves room for a number and an extension in 255 bytes of UTF-8. */
const LONGEST_STEM = 56;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;

/** Turns trace ids into file stems that are safe on every system and distinct, in any case. */
export function fileNamer(): (id: string) => string {
  const taken = new Set<string>();
  const lastNumber = new Map<string, number>();
  return (id) => {
    const safe = excerpt(id, LONGEST_STEM).replace(/[^\p{L}\p{N}_]+/gu, '-');
    let stem = safe.replace(/^-|-$/g, '') || 'trace';
    if (RESERVED_ON_WINDOWS.test(stem)) stem = `trace-${stem}`;

    let name = stem;
    let number = lastNumber.get(stem) ?? 1;
    while (taken.has(name.toLowerCase())) name = `${stem}-${++number}`;
    lastNumber.set(stem, number);
    taken.add(name.toLowerCase());
    return name;
  };
}
