import { indexAfterCodePoints } from './code-points';
import type { StepKind } from './trace';

interface Phrases {
  setup: RegExp;
  calculate: RegExp;
  /** Any of these keeps a paragraph from being a calculation. */
  deliberate: RegExp;
  doubt: RegExp;
  verify: RegExp;
  conclude: RegExp;
  numbered: RegExp;
}

/** PUMA's phrases, matched as plain substrings of lower-cased text. */
const ENGLISH: Phrases = {
  setup: /need to solve|problem states|given that|first,|the problem says|let me understand/,
  calculate: /calculate|compute| = |divided by|multiply|adding|subtract|total|sum/,
  deliberate: /let me|should i|wait/,
  doubt:
    /wait|but |however|that doesn't make sense|let me reconsider|or maybe|perhaps|could it be|i'm not sure|ambiguous|confusing|mistake/,
  verify: /let me check|double-check|verify|confirm|seems correct|looks right|to make sure/,
  conclude: /therefore|so the answer|final answer|in conclusion|thus|hence|this gives us/,
  numbered: /^(?:(?:first|second|third|finally|step\s+\d+)(?![\p{L}\p{N}_])|\d+[.)][\p{L}\p{N}_])/u,
};

const CHINESE: Phrases = {
  setup: /题目|已知|首先|我需要|要求/,
  calculate: /计算|代入|化简|解得|等于|=/,
  deliberate: /等等|等一下|不对|让我|检查|验证|验算|确认/,
  doubt: /等等|等一下|不对|但是|不过|然而|或许|也许|难道|不确定|错了|搞错/,
  verify: /检查|验证|验算|确认|核对|检验/,
  conclude: /因此|所以|综上|答案|总之/,
  numbered: /^(?:首先|其次|最后|第[一二三四五六七八九十\d]+步|步骤\s*\d|\d+[.)、][\p{L}\p{N}])/u,
};

const SETUP_REACH = 100;

/** What a paragraph does, and whether it opens a numbered item. */
export function classifyParagraph(
  text: string,
  unspaced: boolean,
): { kind: StepKind; numbered: boolean } {
  const phrases = unspaced ? CHINESE : ENGLISH;
  const lower = text.toLowerCase();
  return { kind: kindOf(lower, phrases), numbered: phrases.numbered.test(lower) };
}

function kindOf(lower: string, phrases: Phrases): StepKind {
  if (phrases.setup.test(lower.slice(0, indexAfterCodePoints(lower, SETUP_REACH)))) return 'setup';
  if (phrases.calculate.test(lower) && !phrases.deliberate.test(lower)) return 'calculate';
  if (phrases.doubt.test(lower)) return 'doubt';
  if (phrases.verify.test(lower)) return 'verify';
  if (phrases.conclude.test(lower)) return 'conclude';
  return 'general';
}
