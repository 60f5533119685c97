import { type Asked, readAsked } from './asked';
import { concludedAnswers } from './conclusions';
import { grade } from './equality';
import { explicitAnswers } from './explicit';

/** A trace that has stated more is guessing or looping; older spellings are then forgotten. */
const MAX_SPELLINGS = 64;

/** The last answer that the text states. An announced answer outranks a mere conclusion. */
export function statedAnswer(text: string, asked: Asked): string | null {
  const found = explicitAnswers(text, asked);
  // "The answer is 1/6, so m + n = 7": the name that the question uses is as good as "answer".
  if (found.length === 0 || asked.symbol) found.push(...concludedAnswers(text, asked));
  if (found.length === 0) return null;
  return found.sort((a, b) => a.end - b.end).at(-1)!.answer;
}

/**
 * Returns a function to call on each step in order. It gives the answer that the step states, or
 * null. Equal answers come back in their first spelling, so callers can compare strings.
 */
export function trackAnswers(question: string): (stepText: string) => string | null {
  const asked = readAsked(question);
  const spellings: string[] = [];
  return (stepText) => {
    const answer = statedAnswer(stepText, asked);
    if (answer === null) return null;
    const known = spellings.find((spelling) => grade(answer, spelling, question) === 'right');
    if (known === undefined && spellings.push(answer) > MAX_SPELLINGS) spellings.shift();
    return known ?? answer;
  };
}
