import { hashOf } from '../corpus/hash';
import type { Detector, DetectorInfo } from '../detect/detector';
import { stepSimilarities, type Embedder } from '../detect/embedding';
import { DETECTORS } from '../detect/registry';
import { loadEmbedder, loadTokenCounter } from '../embedders';
import type { EmbedderEnvironment } from '../embedders/options';
import { annotate } from '../exit/annotate';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import type { Outline } from '../exit/outline';
import { DEFAULT_POLICY, POLICIES } from '../exit/policies';
import { replay } from '../exit/replay';
import { presetThresholds, thresholdsSchema, type Thresholds } from '../exit/thresholds';
import { withTokenCounts } from '../exit/token-counts';
import { loadReading, type Reading } from '../formats/options';
import type { ReadTrace } from '../formats/shapes/shape';
import { segment } from '../trace/segmenter';
import type { AnalysisOptions } from './options';
import { completeAnnotations, withNewGold, withNewScores } from './stored-analysis';

/** A folder or a server can change its model under one name; what it makes of this text tells. */
const SAMPLE = 'Wait, let me check 12 × 15 = 180 again.';

/** Turns traces into annotated traces, the same way for the CLI and the extension. */
export class Analyzer {
  private readonly changes: Partial<Thresholds>;

  private constructor(
    readonly options: AnalysisOptions,
    readonly reading: Reading,
    readonly detector: Detector,
    private readonly embedder: () => Promise<Embedder>,
    private readonly countTokens: ((text: string) => number) | undefined,
  ) {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    this.changes = thresholdsSchema.partial().parse(Object.fromEntries(given));
  }

  /** Loads what the options name, and throws if it cannot. `reading` spares loading it again. */
  static async load(
    options: AnalysisOptions,
    environment: EmbedderEnvironment = {},
    reading?: Reading,
  ): Promise<Analyzer> {
    let loading: Promise<Embedder> | undefined;
    const embedder = () =>
      (loading ??= loadEmbedder(options, environment).catch((error: unknown) => {
        // The network may be back by the next try.
        loading = undefined;
        throw error;
      }));
    const { detector = 'builtin', embedding_window: window = 1, tokenizer } = options;
    return new Analyzer(
      options,
      reading ?? (await loadReading(options)),
      await DETECTORS[detector]({ embedder, window }),
      embedder,
      tokenizer ? await loadTokenCounter(tokenizer, options, environment) : undefined,
    );
  }

  /** Equal for analyzers whose `score` gives equal results. */
  async scoringKey(): Promise<string> {
    const { detector, tokenizer } = this.options;
    const vector = this.detector.info.embedder ? await (await this.embedder()).embed(SAMPLE) : [];
    const { embedder_max_tokens: maxTokens } = this.options;
    const embedding = [maxTokens, ...Array.from(vector.slice(0, 16), (value) => value.toFixed(3))];
    const tokens = [tokenizer, this.countTokens?.(SAMPLE)];
    const build = process.env.THINKSCOPE_BUILD;
    const parts = [build, detector, this.detector.info, embedding, tokens, this.reading];
    return hashOf(
      JSON.stringify(parts, (_, value: unknown) => (value instanceof Map ? [...value] : value)),
    );
  }

  async analyze(read: ReadTrace): Promise<AnnotatedTrace> {
    return this.decide(await this.score(read));
  }

  /**
   * The slow part, with the detector's default exit. A stored analysis stands unless the options
   * name a detector. `known` is the outline of an earlier result under the same `scoringKey`.
   */
  async score({ trace, stored }: ReadTrace, known?: Outline): Promise<AnnotatedTrace> {
    const { detector } = this;
    const method = {
      detector,
      policy: DEFAULT_POLICY,
      thresholds: presetThresholds(detector.info),
    };
    let scored: AnnotatedTrace;
    if (!stored) scored = await annotate(trace, method, known);
    else {
      scored = stored.whole
        ? stored.record
        : await completeAnnotations(trace, stored.record, method);
      if (scored.gold !== trace.gold) scored = withNewGold(scored, trace);
      if (this.options.detector) {
        // Cutting again scores a merged last step as it was first scored.
        const givenSteps = isOwnCut(scored) ? undefined : trace.givenSteps;
        scored = withNewScores(scored, await annotate({ ...trace, givenSteps }, method, known));
      }
    }
    return this.countTokens ? withTokenCounts(scored, this.countTokens) : scored;
  }

  /** The quick part: decides the exit again if the options name a policy, a preset or a threshold. */
  decide<T extends Outline>(trace: T, moved: Partial<Thresholds> = {}): T {
    const { policy, preset } = this.options;
    const changes = { ...this.changes, ...moved };
    if (!policy && !preset && Object.keys(changes).length === 0) return trace;
    const thresholds = {
      ...this.startingThresholds(trace.detector, trace.exit.thresholds),
      ...changes,
    };
    const named = POLICIES.find(({ name }) => name === policy);
    return { ...trace, exit: replay(trace, thresholds, named).exit };
  }

  /** Adds each step's cosine to the step before it. */
  async withSimilarity(
    trace: AnnotatedTrace,
    progress?: Parameters<typeof stepSimilarities>[2],
  ): Promise<AnnotatedTrace> {
    const embedder = await this.embedder();
    if (trace.embedder === embedder.name) return trace;
    const texts = trace.steps.map(({ text }) => text);
    const cosines = await stepSimilarities(embedder, texts, progress);
    const values = cosines.map((cosine) =>
      cosine === null ? null : Math.round(cosine * 1e6) / 1e6,
    );
    return withSimilarities(trace, { embedder: embedder.name, values });
  }

  private startingThresholds(detector: DetectorInfo, own: Thresholds): Thresholds {
    if (!this.options.preset) return own;
    const preset = presetThresholds(detector, this.options.preset);
    return { ...preset, redundancy: preset.redundancy ?? own.redundancy };
  }
}

export function withSimilarities(
  trace: AnnotatedTrace,
  { embedder, values }: { embedder: string; values: (number | null)[] },
): AnnotatedTrace {
  const steps = trace.steps.map((step, index) => ({ ...step, similarity: values[index] ?? null }));
  return { ...trace, embedder, steps };
}

function isOwnCut({ reasoning, steps }: AnnotatedTrace): boolean {
  const cut = segment(reasoning);
  return cut.length === steps.length && cut.every(({ text }, index) => text === steps[index]?.text);
}
