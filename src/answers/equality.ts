import { type Choice, optionsOf } from './choices';
import { compareValues } from './compare-values';
import { readAnswer, type Reading } from './reading';
import { type Verdict, verdictOf } from './verdict';

export type { Verdict };

const INTEGER = /^(?:0|-?[1-9]\d*)$/;

function compareReadings(a: Reading, b: Reading): Verdict {
  if (!a.spelling || !b.spelling) return 'unknown';
  return a.spelling === b.spelling ? 'right' : compareValues(a.value, b.value);
}

/** Compares a choice with an answer that is not written as one. */
function compareWithChoice(choice: Choice, other: Reading, question: string): Verdict {
  const letters = other.spelling.replace(/[(),]/g, '').toUpperCase();
  const options = optionsOf(question);
  if (/^[A-J]$/.test(letters)) return verdictOf(letters === choice.letters);
  if (letters && [...letters].every((letter) => options.has(letter))) {
    return verdictOf([...letters].sort().join('') === choice.letters);
  }
  const against = (text: string) => compareReadings(readAnswer(text), other);
  const text = options.get(choice.letters) ?? choice.text;
  const verdict = text === undefined ? 'unknown' : against(text);
  if (verdict !== 'unknown') return verdict;
  return [...options.values()].some((option) => against(option) === 'right') ? 'wrong' : 'unknown';
}

/** Whether `answer` means the same as `gold`. The question lets a letter match its option's text. */
export function grade(answer: string | null, gold: string | null, question = ''): Verdict {
  if (!answer || !gold) return 'unknown';
  if (INTEGER.test(answer) && INTEGER.test(gold)) return verdictOf(answer === gold);
  const [a, b] = [readAnswer(answer), readAnswer(gold)];
  if (a.choice && b.choice) {
    // Initials look like choices: "J. Smith" and "J. Doe".
    const texts = a.choice.text && b.choice.text && grade(a.choice.text, b.choice.text);
    if (a.choice.letters !== b.choice.letters) return 'wrong';
    return texts === 'wrong' ? 'unknown' : 'right';
  }
  const verdict = compareReadings(a, b);
  const choice = a.choice ?? b.choice;
  if (!choice || verdict === 'right') return verdict;
  return compareWithChoice(choice, a.choice ? b : a, question);
}

export function sameAnswer(a: string | null, b: string | null): boolean {
  return grade(a, b) === 'right';
}
