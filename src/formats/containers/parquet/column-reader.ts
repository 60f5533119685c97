import { getMaxDefinitionLevel } from 'hyparquet/src/schema.js';
import type { AsyncPages } from 'hyparquet/src/types.js';
import { pagesOf, type Chunk, type Page } from './pages';
import { checkValueCount } from './values';

/** Reads one leaf column row by row. */
export class ColumnReader {
  readonly path: string;
  private readonly pages: AsyncIterator<Page, undefined>;
  private readonly deepest: number;
  private page: Page | undefined;

  constructor(chunk: Chunk) {
    this.path = chunk.column.pathInSchema.join('.');
    this.pages = pagesOf(chunk);
    this.deepest = getMaxDefinitionLevel(chunk.column.schemaPath);
  }

  /** The next row's levels and values. A list may go on in the next page. */
  async nextRow(): Promise<AsyncPages> {
    const definitions: number[] = [];
    const repetitions: number[] = [];
    const data: unknown[][] = [];
    do {
      if (!this.page?.left) this.page = (await this.pages.next()).value;
      const { page } = this;
      if (!page) break;
      let defined = 0;
      for (
        ;
        page.left > 0 && (repetitions.length === 0 || page.repetitions.peek() > 0);
        page.left--
      ) {
        const definition = page.definitions.next();
        if (definition === this.deepest) defined++;
        definitions.push(definition);
        checkValueCount(repetitions.push(page.repetitions.next()));
      }
      if (defined > 0) data.push(await page.values(defined));
    } while (this.page?.left === 0);

    if (definitions.length === 0) throw new Error(`the column ${this.path} ends early`);
    return {
      skipped: 0,
      data,
      definitionLevels: new Uint8Array(definitions),
      repetitionLevels: new Uint8Array(repetitions),
    };
  }
}
