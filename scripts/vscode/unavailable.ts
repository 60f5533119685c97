/** This machine lacks a program and cannot fetch it: a reason to try another way, or to skip. */
export class Unavailable extends Error {}

/** The result of the first way that is available; otherwise every way's reason. */
export async function firstAvailable<T>(...ways: (() => Promise<T>)[]): Promise<T> {
  const reasons = new Set<string>();
  for (const way of ways) {
    try {
      return await way();
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      reasons.add(error.message);
    }
  }
  throw new Unavailable([...reasons].join('; '));
}
