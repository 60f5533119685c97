/** Tokens per character by class, fitted to the recorded counts of Qwen-family maths traces. */
const TOKENS_PER = { letter: 0.15, digit: 1.2, symbol: 0.73, space: 0.46, other: 0.7 };

/** A token count for when none was recorded. It is shown with a `~`. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 127) tokens += TOKENS_PER.other;
    else if (code <= 32) tokens += TOKENS_PER.space;
    else if (code >= 48 && code <= 57) tokens += TOKENS_PER.digit;
    else if ((code | 32) >= 97 && (code | 32) <= 122) tokens += TOKENS_PER.letter;
    else tokens += TOKENS_PER.symbol;
  }
  return Math.ceil(tokens);
}
