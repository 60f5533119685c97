import { seededRandom, shuffled } from './random';

/** Splits for cross-validation, in which items with the same question stay together. */
export function foldsByQuestion<T extends { question: string }>(
  items: T[],
  count: number,
  seed: number,
): { training: T[]; heldOut: T[] }[] {
  const questions = shuffled(new Set(items.map(({ question }) => question)), seededRandom(seed));
  if (questions.length < count) {
    throw new Error(`${count} folds need ${count} different questions; found ${questions.length}.`);
  }
  const folds = new Map(questions.map((question, index) => [question, index % count]));
  return Array.from({ length: count }, (_, fold) => ({
    training: items.filter(({ question }) => folds.get(question) !== fold),
    heldOut: items.filter(({ question }) => folds.get(question) === fold),
  }));
}
