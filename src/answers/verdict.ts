export type Verdict = 'right' | 'wrong' | 'unknown';

export function verdictOf(equal: boolean): Verdict {
  return equal ? 'right' : 'wrong';
}

export function allOf(verdicts: Verdict[]): Verdict {
  if (verdicts.includes('wrong')) return 'wrong';
  return verdicts.includes('unknown') ? 'unknown' : 'right';
}

export function anyOf(verdicts: Verdict[]): Verdict {
  if (verdicts.includes('right')) return 'right';
  return verdicts.includes('unknown') ? 'unknown' : 'wrong';
}
