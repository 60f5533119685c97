import { decodeText } from '../bytes';
import { RecordBuffer, type Container } from './container';

/** Text or Markdown: the whole file is one trace. */
export const plainText: Container = {
  name: 'text',

  recognises: () => true,

  async *split(bytes) {
    const record = new RecordBuffer();
    for await (const chunk of bytes) record.add(chunk);
    const taken = record.take(1, 0);
    if ('problem' in taken) {
      yield taken;
      return;
    }
    const text = decodeText(taken.json).replace(/\r\n?/g, '\n');
    if (text) yield { line: 1, json: Buffer.from(JSON.stringify(text)) };
  },
};
