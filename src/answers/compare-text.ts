import { type Verdict, verdictOf } from './verdict';

const MAX_SHORT_WORDS = 3;
const MAX_SHORT_IDEOGRAPHS = 6;
const YES = /^(?:yes|true|是的?|对|正确)(?:$|[,.!:;])/i;
const NO = /^(?:no|false|否|不是|不对|错误?)(?:$|[,.!:;])/i;
const PLAIN_WORDS = /^[\p{L}\p{M}][\p{L}\p{M} '’.-]*$/u;

function truthOf(text: string): boolean | null {
  return YES.test(text) || (NO.test(text) ? false : null);
}

function wordsOf(text: string): string[] {
  const phrase = text.toLowerCase().replace(/^(?:the|an?) /, '');
  return phrase.match(/\p{Script=Han}|[\p{L}\p{M}\d]+/gu) ?? [];
}

/** A name or a term, as opposed to a sentence, code or notation that we cannot read. */
export function isShortText(text: string): boolean {
  const limit = /\p{Script=Han}/u.test(text) ? MAX_SHORT_IDEOGRAPHS : MAX_SHORT_WORDS;
  return PLAIN_WORDS.test(text) && wordsOf(text).length <= limit;
}

export function compareText(a: string, b: string): Verdict {
  const [truthA, truthB] = [truthOf(a), truthOf(b)];
  if (truthA !== null && truthB !== null) return verdictOf(truthA === truthB);
  if (a === b) return 'right';
  if (/^\d{4}-\d\d-\d\d$/.test(a) && /^\d{4}-\d\d-\d\d$/.test(b)) return 'wrong';
  if (!PLAIN_WORDS.test(a) || !PLAIN_WORDS.test(b)) return 'unknown';
  const [wordsA, wordsB] = [wordsOf(a), wordsOf(b)];
  if (wordsA.join(' ') === wordsB.join(' ')) return 'right';
  if (!isShortText(a) || !isShortText(b)) return 'unknown';
  // "Einstein" may or may not mean "Albert Einstein", and "possible" may mean "yes".
  const stems = wordsB.map((word) => word.replace(/e?s$/, ''));
  const overlap = wordsA.some((word) => stems.includes(word.replace(/e?s$/, '')));
  return overlap || truthA !== truthB ? 'unknown' : 'wrong';
}
