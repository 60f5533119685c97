/** The rate is taken over this long, so that a run of cached records does not skew it for good. */
const WINDOW_MS = 10_000;
const SETTLING_MS = 1000;

/** Estimates the time left from recent progress. */
export class Pace {
  private samples: { at: number; share: number }[] = [];

  /** Undefined until there is enough to go on. */
  secondsLeft(share: number, at = performance.now()): number | undefined {
    this.samples = this.samples.filter(
      (sample) => at - sample.at <= WINDOW_MS && sample.share <= share,
    );
    this.samples.push({ at, share });
    const [first = { at, share }] = this.samples;
    if (at - first.at < SETTLING_MS || share === first.share) return undefined;
    return Math.ceil(((1 - share) * (at - first.at)) / (share - first.share) / 1000);
  }
}
