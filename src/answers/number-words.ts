const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen ' +
  'sixteen seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const PARTS = 'half third quarter fifth sixth seventh eighth ninth tenth'.split(' ');

const VALUES = new Map<string, number>([
  ...SMALL.map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
  ...[...'零一二三四五六七八九'].map((word, value) => [word, value] as const),
  ['两', 2],
]);
export const SCALES = new Map(
  Object.entries({
    ...{ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 },
    ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 亿: 1e8 },
  }),
);

const ENGLISH_WORD = `(?:${[...SMALL, ...TENS].join('|')}|dozen|hundred|thousand|[mb]illion)\\b`;
const ENGLISH = new RegExp(
  `^(minus |negative )?(?:a )?(${ENGLISH_WORD}(?:(?:[ -]| and )${ENGLISH_WORD})*)` +
    `(?:[ -](${PARTS.join('|')}|fourth)s?\\b)?(?= |$)`,
  'i',
);
const CHINESE =
  /^(负)?([零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*)(?=[^分点]?$)/;

/** Null for a run such as "one two", which is not one number. */
function valueOf(words: string[]): number | null {
  let total = 0;
  let group = 0;
  let pending = 0;
  for (const word of words) {
    const value = VALUES.get(word);
    const scale = SCALES.get(word);
    if (value !== undefined) {
      if (pending > 0 && (pending < 20 || pending % 10 > 0 || value > 9)) return null;
      pending += value;
    } else if (scale !== undefined) {
      if (scale < 1e3 || word === '千') group += (pending || 1) * scale;
      else [total, group] = [total + (group + pending || 1) * scale, 0];
      pending = 0;
    }
  }
  return total + group + pending;
}

/** Writes a number that opens the text in digits: "forty-two apples", "two thirds", "十二个". */
export function withDigits(text: string): string {
  const found = ENGLISH.exec(text) ?? CHINESE.exec(text);
  if (!found) return text;
  const [all, minus, number = '', part] = found;
  const value = valueOf(number.toLowerCase().match(/[a-z]+|[^ -]/g) ?? []);
  if (value === null) return text;
  const divisor = part
    ? `/${PARTS.indexOf(part.toLowerCase().replace('fourth', 'quarter')) + 2}`
    : '';
  return `${minus ? '-' : ''}${value}${divisor}${text.slice(all.length)}`;
}
