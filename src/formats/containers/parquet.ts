import type { Container } from './container';

export const parquet: Container = {
  name: 'Parquet',

  recognises: (head) => head.startsWith('PAR1'),

  async *split(bytes, path) {
    const { splitRows } = await import('./parquet/rows');
    yield* splitRows(bytes, path);
  },
};
