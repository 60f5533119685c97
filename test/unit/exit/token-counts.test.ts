import { expect, it } from 'vitest';
import { Analyzer } from '../../../src/engine/analyzer';
import { withTokenCounts } from '../../../src/exit/token-counts';
import { readSource } from '../../../src/formats/read';
import { overthought } from '../traces';

const countWords = (text) => text.match(/\S+/g)?.length ?? 0;

it("replaces estimates with a tokenizer's counts", async () => {
  const source = { name: 'a.json', text: JSON.stringify(overthought('a')) };
  const trace = await (await Analyzer.load({})).analyze((await readSource(source).next()).value);
  const { steps, tokens, exit } = withTokenCounts(trace, countWords);

  const before = (offset) => countWords(trace.reasoning.slice(0, offset));
  const total = countWords(`${trace.reasoning} ${trace.reply}`);
  expect(steps.map((step) => step.token_position)).toEqual(steps.map(({ end }) => before(end)));
  expect(tokens).toEqual({ total, source: 'tokenizer' });
  const cost = before(exit.offset) + 3 * exit.probes_used.length;
  expect(exit.saved).toEqual({ share: expect.closeTo(1 - cost / total, 3), estimated: false });
});
