import { type Choice, readChoice } from './choices';
import { evaluate } from './expression';
import { memoize } from './memoize';
import { normalize } from './notation';
import { readValue, type Value } from './value';

/** All the ways in which an answer can be compared. */
export interface Reading {
  /** Equal spellings are equal answers, whether or not we can evaluate them. */
  spelling: string;
  value: Value;
  choice: Choice | null;
}

/** A longer answer is compared as it is written, unless it is a plain number. */
const MAX_PARSED_LENGTH = 1_000;
const MAX_DIGITS = 20_000;

export const readAnswer = memoize((answer: string): Reading => {
  if (answer.length > MAX_PARSED_LENGTH) {
    const text = answer.trim();
    const samples = text.length < MAX_DIGITS && /^-?\d+(?:\.\d+)?$/.test(text) && evaluate(text);
    const value: Value = samples ? { kind: 'quantity', samples } : { kind: 'text', text };
    return { spelling: text, value, choice: null };
  }
  const text = normalize(answer);
  return {
    // A space between digits or letters means something: 1 1/2, "a part".
    spelling: text.replace(/(?<!\d) (?![a-zA-Z])|(?<![a-zA-Z]) (?!\d)/g, ''),
    value: readValue(text),
    choice: readChoice(text),
  };
});
