import { codePointLength } from './code-points';

/** Thai, Lao, Tibetan, Burmese, Khmer, kana and Han: scripts that put no spaces between words. */
const UNSPACED_LETTERS = /[\u0E00-\u109F\u1780-\u17FF\u3040-\u30FF\u3400-\u9FFF]/g;
const IDEOGRAPHS = /[\u3040-\u30FF\u3400-\u9FFF]/g;

/** Formulas take up most of a Chinese maths paragraph, so a small share already marks one. */
const MIN_UNSPACED_SHARE = 0.1;
/** One ideograph says about as much as three Latin letters. */
const IDEOGRAPH_WIDTH = 3;

export function isUnspaced(text: string): boolean {
  return (text.match(UNSPACED_LETTERS)?.length ?? 0) > MIN_UNSPACED_SHARE * text.length;
}

/** The text's length, with unspaced text scaled to the English that would say as much. */
export function englishLength(text: string): number {
  const ideographs = isUnspaced(text) ? (text.match(IDEOGRAPHS)?.length ?? 0) : 0;
  return codePointLength(text) + (IDEOGRAPH_WIDTH - 1) * ideographs;
}
