/** No statement needs more context than this, and the limit keeps every scan linear. */
const MAX_LEAD = 240;
const SENTENCE_END = /[.?!][*"”)]* |[\n。？！；]/g;

const HYPOTHETICAL =
  /\b(?:if|suppose|supposing|assum(?:e|ing)|whether|unless|in case|otherwise|were|for (?:example|instance)|e\.g|let's say|doubt|(?:check|verify|see) that|not (?:sure|certain|true|mean)|(?:\w{1,6}n't|not) (?:think|believe|say|mean))\b|如果|假设|假如|是否|若(?!干)|例如|比如/i;

const HEDGED =
  /\b(?:maybe|perhaps|possibl[ey]|might|could|either|or|why)\b|也许|或许|可能|难道|是不是|会不会/i;

const NO_BREAK_SPACES = ['\u00a0', '\u2007', '\u202f'];

const RETRACTED =
  /^[^.?!\n]{0,20}?(?:\b(?:is|be|that's|it's) (?:not (?:correct|right|possible)|wrong|incorrect|impossible|invalid)|\bcan(?:'t|not) be (?:right|correct)|不对|是错)/;

/** The part of its sentence that comes before `index`. */
export function leadBefore(text: string, index: number): string {
  const window = text.slice(Math.max(0, index - MAX_LEAD), index);
  let start = 0;
  SENTENCE_END.lastIndex = 0;
  while (SENTENCE_END.test(window)) start = SENTENCE_END.lastIndex;
  return window.slice(start);
}

/** Whether what follows this lead is supposed, doubted or denied instead of asserted. */
export function isHypothetical(lead: string): boolean {
  return HYPOTHETICAL.test(lead);
}

/** Whether the sentence takes back what it said before `index`: "…, but that is wrong". */
export function isRetracted(text: string, index: number): boolean {
  return RETRACTED.test(text.slice(index, index + 60));
}

/** Whether what follows this lead is only put forward as a possibility. */
export function isHedged(lead: string): boolean {
  return HEDGED.test(lead);
}

/** The text with ordinary spaces in place of no-break ones, and so with the same offsets. */
export function withPlainSpaces(text: string): string {
  return NO_BREAK_SPACES.reduce((plain, space) => plain.replaceAll(space, ' '), text);
}
