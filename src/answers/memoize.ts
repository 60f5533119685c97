const MAX_ENTRIES = 10_000;
const MAX_KEY_LENGTH = 4_000;

/** Remembers results for short texts, and starts afresh when full, so its memory is bounded. */
export function memoize<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    if (text.length > MAX_KEY_LENGTH) return compute(text);
    if (results.size >= MAX_ENTRIES) results.clear();
    // A slice would keep its whole trace alive, so the cache works on a copy.
    const copy = text.split('').join('');
    const result = compute(copy);
    results.set(copy, result);
    return result;
  };
}
