import { optionsOf } from './choices';
import { memoize } from './memoize';
import { withPlainSpaces } from './sentences';

/** What a question asks for. */
export interface Asked {
  question: string;
  isMultipleChoice: boolean;
  /** The stems of the sentence that asks. */
  words: Set<string>;
  /** The name of the quantity in "Find m + n", squashed. */
  symbol?: string;
  /** The noun that names it: "area" in "What is the area of…", or what "how many" counts. */
  noun?: string;
  /** The answer is a count or an amount. */
  isAmount: boolean;
}

/** Questions come last; what precedes is context. */
const MAX_QUESTION = 4_000;
const ASK =
  /\b(?:find|compute|calculate|determine|evaluate|solve for|what(?: is| was| are| will be| would be|'s)?|how (many|much|long|far|old))\b/gi;
const ASK_END = /[.?](?:\$|\\\])?(?:\s|$)/;
const SYMBOL =
  /^ ?(?:is )?(?:the (?:value|length|measure) of (?:segment |side )?)?(?:\$([^$]{1,40})\$|\\\((.{1,40}?)\\\)|([A-Za-z]{1,2}(?: ?[-+] ?[a-z])*|\d+(?: ?[-+*/×^] ?\d+)+))(?=[.?]?$|,| if | when | in )/;
const CHINESE_ASK =
  /[求则]\s?([^，。,？?求则]{1,30}?)\s?(?:的值)?\s?(?:[为是=]\s?(?:多少|[_（(])|[。？?]|\.?$)/gm;
/** Exam questions often end in a blank: 离心率为____. */
const CHINESE_BLANK = /([^，。,？?]{1,30}?)[为是]\s?(?:多少|_|[（(]\s?[)）])/g;
/** 这列火车长多少米: the last two characters before 多少 name the quantity. */
const CHINESE_AMOUNT = /([^，。,？?]{0,28}(\p{Script=Han}{2}))多少/gu;
const PHRASE_END =
  / (?:of|that|which|when|if|in|for|to|between|from|on|at|with|such|is|are|do|does|did|can|will|would|must|have|has|were|was|should)\b|[^a-z -]/;

const FILLER = new Set(
  (
    'the a an of that which is are be would will should must was were to in for on at with by and ' +
    'so therefore thus hence then it its this there he she they we i his her their has have had ' +
    'do does did can could indeed total value number such possible final required desired just ' +
    'what find how many much compute all altogether yes okay think gives get us 该 这 此 的 个 所 求'
  ).split(' '),
);

/** The words and symbols that carry meaning, without their endings. */
export function stemsOf(text: string): string[] {
  const words = text.replace(/\\[a-z]+/g, ' ').match(/[a-zA-Z]+|\d+|\p{Script=Han}/gu) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .filter((word) => !FILLER.has(word))
    .map((word) => (word.length > 3 ? word.replace(/(?:e?s|ed|e)$/, '').slice(0, 5) : word));
}

/** A name without its markup, so that `$\angle ABC$` and "angle ABC" are one. */
export function squash(name: string): string {
  return name.replace(/\\(?:left|right|[()[\]])|[\s${}\\*]|的值|[.?,]\s?$/g, '');
}

function nounOf(phrase: string, isCount: boolean): string | undefined {
  const [head = ''] = phrase.toLowerCase().split(PHRASE_END);
  const noun = head.trim().split(' ').at(-1)!;
  const counted = /^ ?the (?:total )?number of( .*)/.exec(phrase)?.[1];
  if (counted && !isCount) return nounOf(counted, true);
  return noun.length > 2 && noun !== 'the' && noun !== 'all' ? noun : undefined;
}

export const readAsked = memoize((question: string): Asked => {
  const text = withPlainSpaces(question.slice(-MAX_QUESTION)).replace(
    /\[asy\][^]*?(?:\[\/asy\]|$)/g,
    '',
  );
  const base = { question, isMultipleChoice: optionsOf(question).size > 0 };
  const ask = [...text.matchAll(ASK)].at(-1);
  if (!ask) {
    if (!/\p{Script=Han}/u.test(text)) return { ...base, words: new Set(), isAmount: false };
    const name = [...text.matchAll(CHINESE_ASK)].at(-1)?.[1];
    const named = name ?? [...text.matchAll(CHINESE_BLANK)].at(-1)?.[1];
    const amount = named ? undefined : [...text.matchAll(CHINESE_AMOUNT)].at(-1);
    const phrase = named ?? amount?.[1] ?? '';
    const noun = amount?.[2] ?? /的(\p{Script=Han}{2,})$/u.exec(phrase)?.[1];
    const words = new Set(stemsOf(phrase));
    const symbol = name && !noun ? squash(name) : undefined;
    return { ...base, words, symbol, noun, isAmount: /多少|几/.test(text) };
  }
  const rest = text.slice(ask.index + ask[0].length).replace(/\s+/g, ' ');
  const end = ASK_END.exec(rest);
  const phrase = end ? rest.slice(0, end.index + end[0].length).trimEnd() : rest;
  const [, ...symbols] = SYMBOL.exec(phrase) ?? [];
  const symbol = symbols.find(Boolean);
  const isAmount = ask[1] !== undefined || /^ the (?:total )?number of /.test(phrase);
  return {
    ...base,
    words: new Set(stemsOf(phrase)),
    symbol: symbol && squash(symbol),
    noun: nounOf(phrase, ask[1] !== undefined),
    isAmount,
  };
});
