import { describe, expect, it } from 'vitest';
import { embeddingDetector, stepSimilarities, type Embedder } from '../../../src/detect/embedding';

/** A text is an angle in degrees, so the cosine of two texts is that of their difference. */
const byAngle: Embedder = {
  name: 'angles',
  threshold: 0.5,
  isPuma: false,
  embed: async (text) => {
    const radians = (Number(text) * Math.PI) / 180;
    return Float32Array.of(Math.cos(radians), Math.sin(radians));
  },
};
const near = (value: number) => expect.closeTo(value, 6);

async function scores(
  texts: string[],
  window: number,
  detector = embeddingDetector(byAngle, window),
) {
  const score = detector.start('0');
  const results = [];
  for (const text of texts) results.push(await score({ text, stated: null }));
  return results.map(({ redundancy, repeats }) => [redundancy, repeats]);
}

describe('embeddingDetector', () => {
  it('compares a step with the one before it, and never with the question', async () => {
    expect(await scores(['0', '60', '0', '180'], 1)).toEqual([
      [null, null],
      [near(0.5), 1],
      [near(0.5), 2],
      [near(-1), 3],
    ]);
  });

  it('takes the closest step within the window, and none beyond it', async () => {
    const results = await scores(['0', '90', '0', '150', '90'], 2);
    expect(results[2]).toEqual([near(1), 1]);
    expect(results[4]).toEqual([near(0.5), 4]);
  });

  it('starts each trace afresh', async () => {
    const detector = embeddingDetector(byAngle, 3);
    await scores(['0', '10'], 3, detector);
    expect(await scores(['0'], 3, detector)).toEqual([[null, null]]);
  });

  it('gives a blank step no score, but its place in the numbering', async () => {
    expect(await scores(['0', ' ', '60', '60'], 2)).toEqual([
      [null, null],
      [null, null],
      [near(0.5), 1],
      [near(1), 3],
    ]);
  });

  it('names its embedder, window and threshold', () => {
    expect(embeddingDetector({ ...byAngle, threshold: null }, 4).info).toEqual({
      name: 'embedding',
      embedder: 'angles',
      window: 4,
      threshold: null,
      puma_embedder: false,
    });
  });
});

describe('stepSimilarities', () => {
  const texts = Array.from({ length: 30 }, (_, index) => String(index * 60));

  it('gives each cosine to the step before, and reports progress up to the end', async () => {
    const progress: number[] = [];
    const cosines = await stepSimilarities(byAngle, texts, {
      onProgress: (done) => progress.push(done),
    });
    expect(cosines).toEqual([null, ...texts.slice(1).map(() => near(0.5))]);
    expect(progress.length).toBeGreaterThan(1);
    expect(progress.at(-1)).toBe(30);
  });

  it('stops when cancelled', async () => {
    const controller = new AbortController();
    let reached = 0;
    const onProgress = (done: number) => {
      reached = done;
      controller.abort();
    };
    await expect(
      stepSimilarities(byAngle, texts, { signal: controller.signal, onProgress }),
    ).rejects.toMatchObject({ name: 'AbortError' });
    expect(reached).toBeLessThan(30);
  });
});
