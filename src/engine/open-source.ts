import { basename } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { messageOf, parseOrExplain, type Problem } from '../formats/problem';
import { Analyzer } from './analyzer';
import type { OpenRequest } from './engine-api';
import { analysisOptionsSchema } from './options';
import type { Progress, SimilarityResult, SourceState } from './viewer-api';

const REPORT_EVERY_MS = 150;
const LISTED_PROBLEMS = 1000;
const UNTRUSTED = 'Embedding models are not loaded in an untrusted workspace.';

/** A file or text that a viewer shows, analysed in the background. */
export class OpenSource {
  readonly name: string;
  readonly traces: AnnotatedTrace[] = [];
  /** Resolves when every trace has been analysed, or the source is closed. */
  readonly finished: Promise<SourceState>;

  private readonly problems: Problem[] = [];
  private analyzer?: Analyzer;
  private closed = false;
  private onDownload?: (progress: Progress) => void;

  constructor(
    private readonly generation: number,
    readonly request: OpenRequest,
    private readonly onChange: (state: SourceState) => void,
  ) {
    const { source } = request;
    this.name = 'path' in source ? basename(source.path) : source.name;
    this.finished = this.analyze();
  }

  close(): void {
    this.closed = true;
  }

  trace(index: number): AnnotatedTrace {
    const trace = this.traces[index];
    if (!trace) throw new Error(`${this.name} has no trace ${index + 1}`);
    return trace;
  }

  /** Keeps the curve with the trace, so that exports hold what was on screen. */
  async similarity(
    index: number,
    signal: AbortSignal,
    onProgress: (progress: Progress) => void,
  ): Promise<SimilarityResult> {
    if (!this.analyzer || !this.request.mayEmbed) return { missing: UNTRUSTED };
    const total = this.trace(index).steps.length;
    this.onDownload = onProgress;
    try {
      const trace = await this.analyzer.withSimilarity(this.trace(index), {
        signal,
        onProgress: (done) => onProgress({ message: 'Embedding steps', share: done / total }),
      });
      this.traces[index] = trace;
      return { embedder: trace.embedder ?? '', values: trace.steps.map((step) => step.similarity) };
    } catch (error) {
      return { missing: messageOf(error) };
    }
  }

  private async analyze(): Promise<SourceState> {
    let reportedAt = -Infinity;
    try {
      const { source, options, proxy, mayEmbed } = this.request;
      const checked = parseOrExplain(analysisOptionsSchema, options, 'setting thinkscope');
      if (!mayEmbed && (checked.detector === 'embedding' || checked.tokenizer)) {
        throw new Error(UNTRUSTED);
      }
      this.onDownload = (activity) => this.onChange({ ...this.state(false), activity });
      this.analyzer = new Analyzer(checked, { proxy, onProgress: (p) => this.onDownload?.(p) });

      for await (const result of this.analyzer.analyzeSource(source)) {
        if (this.closed) break;
        if ('trace' in result) this.traces.push(result.trace);
        else this.problems.push(result.problem);
        if (performance.now() - reportedAt >= REPORT_EVERY_MS) {
          reportedAt = performance.now();
          this.onChange(this.state(false));
        }
        // Lets the viewer's requests in between traces.
        await nextTurn();
      }
    } catch (error) {
      this.problems.push({ line: null, message: messageOf(error) });
    }
    this.onChange(this.state(true));
    return this.state(true);
  }

  private state(done: boolean): SourceState {
    const problems = this.problems.slice(0, LISTED_PROBLEMS);
    const unlisted = this.problems.length - problems.length;
    if (unlisted > 0) problems.push({ line: null, message: `and ${unlisted} more bad records` });
    return {
      generation: this.generation,
      name: this.name,
      traces: this.traces.length,
      done,
      problems,
    };
  }
}
