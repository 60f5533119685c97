import { firstBalancedBraces } from '../answers/braces';

const CODE_FENCE = '```';

/**
 * Reads a probe's answer, and PUMA's confidence in it: the geometric mean of the probabilities of
 * the tokens between those that open and close its braces, or of all tokens where there are none.
 */
export function readTrialAnswer(
  tokens: string[],
  logprobs: number[] | undefined,
  cue?: string,
): { answer: string; confidence: number | null } {
  const text = tokens.join('');
  if (cue?.includes(CODE_FENCE)) {
    return {
      answer: (text.split(CODE_FENCE)[0] ?? '').trim(),
      confidence: meanProbability(logprobs),
    };
  }
  const braces = firstBalancedBraces(text);
  if (!braces) return { answer: '', confidence: meanProbability(logprobs) };

  const inside = logprobs?.slice(tokenAt(tokens, braces.open) + 1, tokenAt(tokens, braces.close));
  return {
    answer: text.slice(braces.open + 1, braces.close).trim(),
    confidence: meanProbability(inside?.length ? inside : logprobs),
  };
}

function tokenAt(tokens: string[], index: number): number {
  let end = 0;
  return tokens.findIndex((token) => (end += token.length) > index);
}

function meanProbability(logprobs: number[] | undefined): number | null {
  if (!logprobs?.length) return null;
  return Math.exp(logprobs.reduce((sum, value) => sum + value) / logprobs.length);
}
