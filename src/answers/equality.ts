export type Verdict = 'right' | 'wrong' | 'unknown';

const spelling = (text: string) =>
  text.replace(/\\[dt]frac/g, '\\frac').replace(/\s|\$|\\left|\\right|\.0$/g, '');

export function sameAnswer(a: string | null, b: string | null): boolean {
  return grade(a, b) === 'right';
}

export function grade(answer: string | null, gold: string | null, question?: string): Verdict {
  void question;
  if (!answer || !gold) return 'unknown';
  return spelling(answer) === spelling(gold) ? 'right' : 'wrong';
}
