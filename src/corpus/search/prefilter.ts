import { escapeRegex } from '../../table/text-search';
import type { Need } from './needs';
import { anySpelling, LONGEST_SIMPLE_SPELLING, spelledInOrder } from './spellings';
import { wordFinder } from './word-finder';

// A trace's text is put together from a record's strings, so only a query's words are sure to be
// in the record's bytes as they stand, and not even all of those.

/** Where strings may have been joined, or a tool call's JSON written out. */
const SEAM = /([\s\p{Cc}.,;:"'`\\<>()[\]{}]+)/u;
/** Anything may lie between paragraphs, or between an option's label and its text. */
const WIDE_SEAM = /[\n)]/;
const LONGEST_SEAM = 8;
/** What reading writes for an image, a tool call, Python's constants and a search's actions. */
const READERS_WORDS = 'image tool_call true false null plan worker box';
/** An option's label, or the cost of a search's action. */
const READERS_CODE = /^(?:[a-z]|c[\d-]+)$/iu;
const NUMBER = /^[\de+-]+$/i;

/** More of a query would cost time and rule out nothing more. */
const MOST_WORDS = 12;
const LONGEST_WORD = 20;
/** The backslashes before the quote that ends a string inside a string. */
const ESCAPED_QUOTE = 3;

type Check = (bytes: Buffer) => boolean;

/** False only for a record that is whole and cannot match, so that it need not be parsed. */
export function prefilter(need: Need): Check {
  const mayMatch = checkOf(need);
  return (bytes) => !looksWhole(bytes) || mayMatch(bytes);
}

/** A line that was cut short, or is no object, is read so that it is reported. */
function looksWhole(bytes: Buffer): boolean {
  const isVisible = (byte: number) => byte > 0x20;
  return bytes.find(isVisible) === 0x7b && bytes.findLast(isVisible) === 0x7d;
}

function checkOf(need: Need): Check {
  if (typeof need === 'string') return checkOfText(need);
  if ('all' in need) return allOf(need.all.map(checkOf));
  const checks = need.any.map(checkOf);
  return (bytes) => checks.some((check) => check(bytes));
}

/** The check that last ruled a record out goes first, which soon finds the rarest word. */
function allOf(checks: Check[]): Check {
  return (bytes) => {
    const failed = checks.findIndex((check) => !check(bytes));
    if (failed > 0) checks.unshift(...checks.splice(failed, 1));
    return failed < 0;
  };
}

function checkOfText(text: string): Check {
  // Words and seams alternate.
  const pieces = text.split(SEAM, 2 * MOST_WORDS - 1);
  const words: string[][] = [];
  const pairs: Check[] = [];
  for (let at = 0; at < pieces.length; at += 2) {
    const [word = '', seam = '', next = ''] = pieces.slice(at);
    const sure = surePartOf(word);
    if (sure) words.push([...sure].slice(0, LONGEST_WORD));
    const areSure = [word, next].every((side) => side && surePartOf(side) === side);
    if (areSure && seam.length <= LONGEST_SEAM && !WIDE_SEAM.test(seam))
      pairs.push(pairCheck(word, seam, next));
  }
  const holdsWords = allOf(words.sort((a, b) => b.length - a.length).map(wordFinder));
  const holdsPairs = allOf(pairs);
  return (bytes) => holdsWords(bytes) && holdsPairs(bytes);
}

/** The part of a word that a record must hold if its trace holds the word. */
function surePartOf(word: string): string {
  if (READERS_CODE.test(word) || new RegExp(escapeRegex(word), 'iu').test(READERS_WORDS)) return '';
  // A bare number such as 1.25e-05 is shown as 0.0000125.
  return NUMBER.test(word) ? (/[1-9](\d*[1-9])?/.exec(word)?.[1] ?? '') : word;
}

/** Two words lie close together, or a string or control token ends after one and before the other. */
function pairCheck(first: string, seam: string, second: string): Check {
  const left = spelledInOrder([...first].slice(-LONGEST_WORD));
  const right = spelledInOrder([...second].slice(0, LONGEST_WORD));
  const gap = `[^]{0,${seam.length * LONGEST_SIMPLE_SPELLING + ESCAPED_QUOTE}}?`;
  const close = new RegExp(`${right}(?<=${left}${gap}${right})`, 'i');
  const ends = new RegExp(left + gap + anySpelling(...`"'<[`), 'i');
  const begins = new RegExp(`${right}(?<=${anySpelling(...`"'>]`)}${gap}${right})`, 'i');
  return (bytes) => {
    const text = bytes.toString('latin1');
    return close.test(text) || (begins.test(text) && ends.test(text));
  };
}
