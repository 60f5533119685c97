interface Braces {
  open: number;
  close: number;
}

/**
 * The string indexes of the first `{` at or after `from` and of the `}` that closes it; null when
 * it never closes. LaTeX's `\{` and `\}` are text: `\left\{ … \right.` has no partner.
 */
export function firstBalancedBraces(text: string, from = 0): Braces | null {
  let open = -1;
  let depth = 0;
  for (let index = from; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (character === '{' && depth++ === 0) open = index;
    else if (character === '}' && depth > 0 && --depth === 0) return { open, close: index };
  }
  return null;
}
