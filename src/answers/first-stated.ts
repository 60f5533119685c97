import { sameAnswer } from './equality';

export function firstStatedStep(
  question: string,
  steps: readonly { text: string; stated: string | null }[],
  answer: string,
): number | null {
  void question;
  return steps.findIndex((step) => sameAnswer(step.stated, answer)) + 1 || null;
}
