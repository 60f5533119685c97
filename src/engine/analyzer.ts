import type { Detector, DetectorInfo } from '../detect/detector';
import { stepSimilarities, type Embedder } from '../detect/embedding';
import { DETECTORS } from '../detect/registry';
import { loadEmbedder, loadTokenCounter } from '../embedders';
import type { EmbedderEnvironment } from '../embedders/options';
import { annotate, type Method } from '../exit/annotate';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { DEFAULT_POLICY, POLICIES } from '../exit/policies';
import { replay } from '../exit/replay';
import { presetThresholds, thresholdsSchema, type Thresholds } from '../exit/thresholds';
import { withTokenCounts } from '../exit/token-counts';
import { messageOf, type Problem } from '../formats/problem';
import { readSource } from '../formats/read';
import type { Source } from '../formats/source';
import type { ReadTrace } from '../formats/shapes/shape';
import { segment } from '../trace/segmenter';
import type { AnalysisOptions } from './options';
import { completeAnnotations, withNewScores } from './stored-analysis';

export type Analysed = { trace: AnnotatedTrace } | { problem: Problem };

/** Turns sources into annotated traces, the same way for the CLI and the extension. */
export class Analyzer {
  private readonly changes: Partial<Thresholds>;
  private embedder?: Promise<Embedder>;
  private detector?: Promise<Detector>;
  private tokenCounter?: Promise<(text: string) => number>;

  constructor(
    private readonly options: AnalysisOptions,
    private readonly environment: EmbedderEnvironment,
  ) {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    this.changes = thresholdsSchema.partial().parse(Object.fromEntries(given));
  }

  /** A bad record becomes a problem; only a detector or tokenizer that cannot load throws. */
  async *analyzeSource(source: Source): AsyncGenerator<Analysed> {
    const method = await this.method();
    const { tokenizer } = this.options;
    if (tokenizer)
      this.tokenCounter ??= loadTokenCounter(tokenizer, this.options, this.environment);
    const countTokens = await this.tokenCounter;

    for await (const entry of readSource(source)) {
      if ('problem' in entry) {
        yield entry;
        continue;
      }
      let result: Analysed;
      try {
        const trace = await this.analyze(entry, method);
        result = { trace: countTokens ? withTokenCounts(trace, countTokens) : trace };
      } catch (error) {
        result = { problem: { line: entry.line, message: messageOf(error) } };
      }
      yield result;
    }
  }

  async method(): Promise<Method> {
    const { detector: name = 'builtin', embedding_window: window = 1 } = this.options;
    this.detector ??= DETECTORS[name]({ embedder: () => this.loadEmbedder(), window });
    const detector = await this.detector;
    const policy = POLICIES.find((known) => known.name === this.options.policy) ?? DEFAULT_POLICY;
    return { detector, policy, thresholds: this.thresholdsFor(detector.info) };
  }

  /** Adds each step's cosine to the step before it. */
  async withSimilarity(
    trace: AnnotatedTrace,
    progress?: Parameters<typeof stepSimilarities>[2],
  ): Promise<AnnotatedTrace> {
    const embedder = await this.loadEmbedder();
    if (trace.embedder === embedder.name) return trace;
    const texts = trace.steps.map(({ text }) => text);
    const cosines = await stepSimilarities(embedder, texts, progress);
    const steps = trace.steps.map((step, index) => {
      const cosine = cosines[index] ?? null;
      return { ...step, similarity: cosine === null ? null : Math.round(cosine * 1e6) / 1e6 };
    });
    return { ...trace, embedder: embedder.name, steps };
  }

  private loadEmbedder(): Promise<Embedder> {
    this.embedder ??= loadEmbedder(this.options, this.environment).catch((error: unknown) => {
      // The network may be back by the next try.
      this.embedder = undefined;
      throw error;
    });
    return this.embedder;
  }

  private thresholdsFor(detector: DetectorInfo): Thresholds {
    return { ...presetThresholds(detector, this.options.preset), ...this.changes };
  }

  /** A stored analysis stands, except for the parts that the options ask to be done otherwise. */
  private async analyze({ trace, stored }: ReadTrace, method: Method): Promise<AnnotatedTrace> {
    if (!stored) return annotate(trace, method);
    let kept = stored.whole ? stored.record : await completeAnnotations(trace, stored.record);
    const { detector, policy, preset } = this.options;

    if (detector) {
      // Cutting again scores a merged last step as it was first scored.
      const ownCut = segment(trace.reasoning).map(({ text }) => text);
      const recut =
        ownCut.length === kept.steps.length &&
        kept.steps.every((step, i) => step.text === ownCut[i]);
      const fresh = await annotate(recut ? { ...trace, givenSteps: undefined } : trace, method);
      kept = withNewScores(kept, fresh);
    } else if (!policy && !preset && Object.keys(this.changes).length === 0) {
      return kept;
    }
    const thresholds =
      detector || preset
        ? this.thresholdsFor(kept.detector)
        : { ...kept.exit.thresholds, ...this.changes };
    return { ...kept, exit: replay(kept, thresholds, policy ? method.policy : undefined).exit };
  }
}
