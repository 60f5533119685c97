import { type Asked, readAsked } from './asked';
import { concludedAnswers, definedSymbol } from './conclusions';
import { grade } from './equality';
import { explicitAnswers } from './explicit';
import type { Found } from './phrase';
import { withPlainSpaces } from './sentences';
import { type Withdrawal, withdrawals } from './withdrawal';

/** A trace that has stated more is guessing or looping; older spellings are then forgotten. */
const MAX_SPELLINGS = 64;

/** An announced answer outranks a mere conclusion. */
function lastStatement(text: string, asked: Asked): Found | undefined {
  const found = explicitAnswers(text, asked);
  // "The answer is 1/6, so m + n = 7": the name that the question uses is as good as "answer".
  if (found.length === 0 || asked.symbol) found.push(...concludedAnswers(text, asked));
  return found.sort((a, b) => a.end - b.end).at(-1);
}

/** The last answer that the text states. */
export function statedAnswer(text: string, asked: Asked): string | null {
  return lastStatement(withPlainSpaces(text), asked)?.answer ?? null;
}

/**
 * Returns a function to call on each step in order. It gives the answer that the step states, an
 * empty string if the step withdraws the answer that stood, or null. Equal answers come back in
 * their first spelling, so callers can compare strings.
 */
export function trackAnswers(question: string): (stepText: string) => string | null {
  const asked = readAsked(question);
  const spellings: string[] = [];
  let standing = '';
  /** The question as if it had asked for the variable that the trace has given its quantity. */
  let renamed: Asked | undefined;

  function spelled(answer: string): string {
    const known = spellings.find((spelling) => grade(answer, spelling, question) === 'right');
    if (known === undefined && spellings.push(answer) > MAX_SPELLINGS) spellings.shift();
    return known ?? answer;
  }

  function isAimedAt(answer: string, { value, isEarlier }: Withdrawal): boolean {
    if (value) return grade(value, answer, question) === 'right';
    return !isEarlier || spellings.length === 1;
  }

  return (stepText) => {
    const text = withPlainSpaces(stepText);
    const symbol = renamed ? undefined : definedSymbol(text, asked);
    if (symbol) renamed = { ...asked, symbol };
    const found = lastStatement(text, asked) ?? (renamed && concludedAnswers(text, renamed).at(-1));
    const answer = found ? spelled(found.answer) : standing;
    if (!answer) return null;
    if (withdrawals(text, found?.end ?? 0).some((withdrawal) => isAimedAt(answer, withdrawal))) {
      const stood = standing !== '';
      standing = '';
      return stood ? '' : null;
    }
    standing = answer;
    return found ? answer : null;
  };
}
