import { escapeRegex } from '../../table/text-search';

// A spelling is a character's bytes in a record, as a Latin-1 string.

/** JSON in a string of JSON in a string of JSON: each level doubles the backslashes. */
const ESCAPE_PREFIXES = [1, 2, 4].map((count) => '\\'.repeat(count));
const SLASH_PREFIXES = [1, 2, 3, 4, 5, 6, 7].map((count) => '\\'.repeat(count));
/** The most bytes that white space or ASCII punctuation takes at that depth. */
export const LONGEST_SIMPLE_SPELLING = 9;

/** No character above these has a case. */
const CASED_PLANES = 2;
let casedCharacters: string | undefined;

/** Every way to write a character, in any case: as UTF-8, or escaped by JSON or by Python. */
export function spellingsOf(character: string): string[] {
  casedCharacters ??= listCased();
  const cases = casedCharacters.match(new RegExp(escapeRegex(character), 'giu')) ?? [];
  return [...new Set([character, ...cases])].flatMap((variant) => [
    Buffer.from(variant).toString('latin1'),
    ...ESCAPE_PREFIXES.flatMap((prefix) => escapesOf(variant, prefix)),
    ...(variant === '/' ? SLASH_PREFIXES.map((prefix) => `${prefix}/`) : []),
  ]);
}

/** The source of a pattern, to be used without case, for any spelling of any of these characters. */
export function anySpelling(...characters: string[]): string {
  return `(?:${characters.flatMap(spellingsOf).map(escapeRegex).join('|')})`;
}

/** As `anySpelling`, for one character after another. */
export function spelledInOrder(characters: string[]): string {
  return characters.map((character) => anySpelling(character)).join('');
}

function escapesOf(character: string, prefix: string): string[] {
  const escape = (letter: string, code: number, digits: number) =>
    prefix + letter + code.toString(16).padStart(digits, '0');
  const code = character.codePointAt(0) ?? 0;
  const units = character.split('').map((unit) => escape('u', unit.charCodeAt(0), 4));
  return [
    units.join(''),
    ...(code > 0x7f && code <= 0xff ? [escape('x', code, 2)] : []),
    ...(code > 0xffff ? [escape('U', code, 8)] : []),
  ];
}

function listCased(): string {
  const block = 0x1000;
  let all = '';
  for (let start = 0; start < CASED_PLANES * 0x10000; start += block) {
    const codes = new Uint32Array(block).map((_, index) => start + index);
    all += Reflect.apply(String.fromCodePoint, null, codes) as string;
  }
  return all.replace(/[^\p{Changes_When_Casemapped}\p{Changes_When_Casefolded}]+/gu, '');
}
