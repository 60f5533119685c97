const DECOMPRESS = 'decompress it, or compress it with gzip';
const BINARY = 'it is a binary file, not text or a table of traces';
const CONVERT = 'save it as Parquet or JSON Lines';

/** By their first bytes in hexadecimal. */
const KINDS: readonly (readonly [RegExp, string])[] = [
  // Parquet and zip, which have containers; and zeros, which are not UTF-16.
  [/^5041523115|^504b0304|^0{16}/, BINARY],
  [/^28b52ffd/, `it is compressed with Zstandard (.zst); ${DECOMPRESS}`],
  [/^fd377a585a00/, `it is compressed with xz; ${DECOMPRESS}`],
  [/^425a683.314159/, `it is compressed with bzip2; ${DECOMPRESS}`],
  [/^04224d18/, `it is compressed with LZ4; ${DECOMPRESS}`],
  [/^1f8b/, 'it is gzipped twice; decompress it once'],
  [/^377abcaf271c/, 'it is a 7-Zip archive; unpack it and open the folder'],
  [/^526172211a07/, 'it is a RAR archive; unpack it and open the folder'],
  [/^.{514}7573746172(?:00|202000)/, 'it is a tar archive; unpack it and open the folder'],
  [/^d0cf11e0/, 'it is an Excel or Word file (.xls, .doc); save it as CSV or text'],
  [/^4152524f573100|^ffffffff....0000/, `it is an Arrow file; ${CONVERT}`],
  [/^53514c69746520666f726d6174203300/, `it is an SQLite database; ${CONVERT}`],
  [/^800[2-5]/, `it is a Python pickle; ${CONVERT}`],
  [/^255044462d/, 'it is a PDF document; save its text'],
  [/^89504e47|^ffd8ff|^474946383[79]61/, 'it is an image, a binary file with no traces'],
  [/^(?:[0-7].00){4}|^(?:00[0-7].){4}/, 'it is not UTF-8 text; save it as UTF-8'],
];

/** What a file that is not text is, and what to do about it. Undefined for text. */
export function describeBinary(head: Buffer): string | undefined {
  const start = head.toString('hex', 0, 300);
  const known = KINDS.find(([magic]) => magic.test(start))?.[1];
  return known ?? (isBinary(head) ? BINARY : undefined);
}

/** Text may hold a stray zero, and a crash can leave a run of them among JSON records. */
function isBinary(head: Buffer): boolean {
  if (!head.includes(0) || /^[\s[]*\{\s*"/.test(head.toString())) return false;
  const controls = head.filter((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x1b));
  return controls.length > head.length / 50;
}
