import { beforeEach, expect, it } from 'vitest';
import { cosine, type Embedder } from '../../../src/detect/embedding';
import { loadEmbedder, loadTokenCounter } from '../../../src/embedders';

let loading: Promise<Embedder> | undefined;
let embedder: Embedder;

/** Skips where the hub cannot be reached; any other failure is one. */
async function fromHub<T>(download: Promise<T>, skip: (reason: string) => never): Promise<T> {
  return download.catch((error: Error) => {
    const unreachable = /^Could not download|HF_HUB_OFFLINE/.test(error.message);
    if (unreachable && !process.env.THINKSCOPE_REQUIRE_ALL) skip(error.message);
    throw error;
  });
}

beforeEach(async ({ skip }) => {
  embedder = await fromHub((loading ??= loadEmbedder({})), skip);
});

it('is MiniLM by default, with a threshold of its own', async () => {
  expect(embedder).toMatchObject({ name: 'Xenova/all-MiniLM-L6-v2', isPuma: false });
  const [stated, restated, unrelated] = await Promise.all(
    ['So the answer is 27.', 'So, the answer is 27!', 'Next I draw the circle.'].map((text) =>
      embedder.embed(text),
    ),
  );
  expect(cosine(stated!, restated!)).toBeGreaterThan(embedder.threshold!);
  expect(cosine(stated!, unrelated!)).toBeLessThan(0.3);
});

it('gives a text the same vector whatever it is embedded with', async () => {
  const [, together] = await Promise.all(
    ['A long text. '.repeat(40), 'Short.'].map((text) => embedder.embed(text)),
  );
  expect(await (await loadEmbedder({})).embed('Short.')).toEqual(together);
});

it('reads 256 tokens, as sentence-transformers does', async () => {
  const ending = (words: number, last: string) => embedder.embed(`${'one '.repeat(words)}${last}`);
  expect(await ending(253, 'cat')).not.toEqual(await ending(253, 'dog'));
  expect(await ending(254, 'cat')).toEqual(await ending(254, 'dog'));
});

it("counts with a hub model's tokenizer", async ({ skip }) => {
  const count = await fromHub(loadTokenCounter('Xenova/all-MiniLM-L6-v2'), skip);
  expect(count('The answer is 27.')).toBe(5);
});
