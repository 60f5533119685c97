import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

const WORKING = [
  'The problem says that a crate holds 12 rows of 15 apples and that 26 of them are bruised, and it asks how many good apples are left in the crate.',
  'Wait, the rows come before anything else here. With 12 rows of 15 apples the crate holds 12 * 15 = 180 apples, and that includes the bruised ones, which are still to be taken out of the count before we can say anything about the good ones.',
  'Therefore the good apples are what is left when the 26 bruised apples are taken from the 180 in the crate, which leaves 154 of them. So the answer is 154.',
];
const RECHECK =
  'Finally, let me double-check that once more. The crate holds 180 apples, and 26 of them are bruised, so the good apples are what is left when 26 are taken from 180, which leaves 154 of them. So the answer is 154.';

/** A trace that has its answer at step 3 and re-checks it twelve times, with a probe at each step. */
export function overthought(id, extra = {}) {
  const steps = [...WORKING, ...Array(12).fill(RECHECK)];
  return {
    id,
    question: 'A crate holds 12 rows of 15 apples, and 26 are bruised. How many are good?',
    gold: '154',
    response: `<think>\n${steps.join('\n\n')}\n</think>\n\nThere are \\boxed{154} good apples.`,
    probes: steps.map((_, index) => ({
      step: index + 1,
      tokens: ['{', index < 2 ? '180' : '154', '}'],
      logprobs: [0, index < 2 ? -1 : -0.001, 0],
    })),
    ...extra,
  };
}

/** A folder that is removed after the test, holding the given files. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'thinkscope-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}
