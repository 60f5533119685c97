/** Probes are some tens of tokens; the cap only bounds the work on a runaway one. */
const LONGEST_COMPARED = 1000;

/** PUMA compares answers as strings, and code by a similarity ratio. */
export function answersMatch(first: string, later: string, minRatio: number): boolean {
  if (later === '') return false;
  if (first === later) return true;
  if (minRatio >= 1) return false;
  const [a, b] = [first.slice(0, LONGEST_COMPARED), later.slice(0, LONGEST_COMPARED)];
  return (2 * matchingCharacters(a, b)) / (a.length + b.length) >= minRatio;
}

/** Ratcliff and Obershelp's count: the longest common run, then the same on either side of it. */
function matchingCharacters(a: string, b: string): number {
  let best = { length: 0, endA: 0, endB: 0 };
  let above = new Uint16Array(b.length + 1);
  for (let i = 1; i <= a.length; i++) {
    const row = new Uint16Array(b.length + 1);
    for (let j = 1; j <= b.length; j++) {
      if (a[i - 1] !== b[j - 1]) continue;
      const length = (row[j] = (above[j - 1] ?? 0) + 1);
      if (length > best.length) best = { length, endA: i, endB: j };
    }
    above = row;
  }
  const { length, endA, endB } = best;
  if (length === 0) return 0;
  return (
    length +
    matchingCharacters(a.slice(0, endA - length), b.slice(0, endB - length)) +
    matchingCharacters(a.slice(endA), b.slice(endB))
  );
}
