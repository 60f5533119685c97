import type { Container } from './container';

/** Inspect's `.eval`: a zip archive with a header and one JSON entry for each sample. */
export const inspectLog: Container = {
  name: 'Inspect log',

  recognises: (head) => head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06'),

  async *split(bytes, path) {
    const { splitSamples } = await import('./inspect-samples');
    yield* splitSamples(bytes, path);
  },
};
