import type * as z from 'zod';
import type { AnnotatedTrace } from '../exit/annotated-trace';

/**
 * A piece of an output file. Pieces with one name are joined in order. A file whose pieces are all
 * empty is not written, and an older one of that name is set aside.
 */
export interface OutputChunk {
  /** Relative to the output folder. */
  file: string;
  data: string;
}

export interface ExportSummary {
  /** What was made, in a sentence: "412 of 456 traces gave 1,730 records". */
  headline: string;
  /** What was left out and why, a line each. */
  details: string[];
}

export interface ExportContext {
  /** The input's name without its folder, so that an export does not give away a path. */
  sourceName: string;
  /** Where the built viewer is. */
  bundleFolder: string;
}

/** One kind of export. It only yields text, so one writer and one preview serve all kinds. */
export interface Exporter<Options extends z.ZodObject = z.ZodObject> {
  /** The KIND of `thinkscope export KIND`. */
  kind: string;
  title: string;
  description: string;
  /** Each becomes a CLI flag; `.describe()` gives its help. */
  options: Options;
  /** A JSON Lines file of training records, which the user sees before anything is written. */
  reviewFile?: string;
  run(
    traces: AsyncIterable<AnnotatedTrace>,
    options: z.infer<Options>,
    context: ExportContext,
  ): AsyncGenerator<OutputChunk, ExportSummary>;
}
