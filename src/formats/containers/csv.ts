import type { Container } from './container';
import { namesTraceColumns } from './csv/header';

/** Text in columns, cut by commas, semicolons, tabs or bars, under a row of names. */
export const csv: Container = {
  name: 'CSV',

  recognises: (head, extension) =>
    ['.csv', '.tsv'].includes(extension) || (extension !== '.md' && namesTraceColumns(head)),

  async *split(bytes) {
    const { splitTable } = await import('./csv/table');
    yield* splitTable(bytes);
  },
};
