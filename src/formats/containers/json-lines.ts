import { RecordBuffer, type Container, type Split } from './container';

const NEWLINE = 0x0a;
const LINE_EXTENSIONS = ['.jsonl', '.ndjson'];
/** An object that goes on, indented or with a key, on its next line. */
const PRETTY_OBJECT = /^\s*\{(?:[^\n]*[{[,])?[ \t\r]*\n(?:[ \t]+\S|")/;

export const jsonLines: Container = {
  name: 'JSON Lines',

  recognises(head, extension) {
    if (PRETTY_OBJECT.test(head) || /^\s*\[/.test(head)) return false;
    return (
      LINE_EXTENSIONS.includes(extension) || (extension !== '.json' && /^\s*\{\s*"/.test(head))
    );
  },

  async *split(bytes) {
    const record = new RecordBuffer();
    let line = 1;
    let position = 0;
    for await (const chunk of bytes) {
      let start = 0;
      for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1, line++) {
        record.add(chunk.subarray(start, end));
        const taken = record.take(line, position + end);
        if (!isBlank(taken)) yield taken;
      }
      record.add(chunk.subarray(start));
      position += chunk.length;
    }
    const last = record.take(line, position);
    if (!isBlank(last)) yield last;
  },
};

function isBlank(split: Split): boolean {
  return 'json' in split && split.json.every((byte) => byte <= 0x20);
}
