import { RecordBuffer, type Container } from './container';

/** Text or Markdown: the whole file is one trace. */
export const plainText: Container = {
  name: 'text',

  recognises: (head) => !head.includes('\0'),

  async *split(bytes) {
    const record = new RecordBuffer();
    for await (const chunk of bytes) record.add(chunk);
    const taken = record.take();
    if (taken?.length !== 0) yield { line: 1, bytes: taken };
  },

  parse: (text) => text.replace(/\r\n?/g, '\n'),
};
