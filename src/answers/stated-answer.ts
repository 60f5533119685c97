import { firstBalancedBraces } from './braces';

export function trackAnswers(question: string): (stepText: string) => string | null {
  void question;
  return (text) => {
    const box = text.lastIndexOf('\\boxed');
    const braces = box < 0 ? null : firstBalancedBraces(text, box);
    if (braces) return text.slice(braces.open + 1, braces.close).trim() || null;
    return /answer (?:is|should be) (-?\d+(?:[./]\d+)?)/.exec(text)?.[1] ?? null;
  };
}
