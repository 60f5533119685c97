import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import type { DaisRecord } from '../../../src/datasets/dais/records';
import { jsonLines } from '../formats/reading';
import { thinkscope } from '../cli/thinkscope';
import { scratchFolder } from '../traces';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WORD_PROBLEMS } from './word-problems';

/** Each trace's stages, as the command line exports them. */
function stagesOf(path: string) {
  const cwd = scratchFolder({ 'in.jsonl': jsonLines(WORD_PROBLEMS) });
  thinkscope(['export', 'dais', path, '--out', 'out'], { cwd });
  const lines = readFileSync(join(cwd, 'out', 'train.jsonl'), 'utf8')
    .trimEnd()
    .split('\n');
  const records = lines.map((line) => JSON.parse(line) as DaisRecord);
  return (id: string) =>
    records.filter(({ trace_id, stage }) => trace_id === id && stage !== 'final');
}

it('cuts short word problems at their intermediate results', () => {
  const stages = stagesOf('in.jsonl');
  const outputs = WORD_PROBLEMS.map(
    ({ id }) =>
      `${id}: ${stages(id)
        .map(({ output }) => output)
        .join(', ')}`,
  );
  expect(outputs).toEqual([
    'muffins: 84, 25',
    'prices: 12, 22, 34, 16',
    'in-words: 36, 13',
    'units: 54, 61',
    'percent: 12, 68',
    'linear: 3x - 7 = 11, 3x = 18, 6',
    'ages: 13, 39',
    'pre-cut: 80, 160, 205',
    'context: 42, 30, 72',
    'choice: 9, C',
    'chinese: 150, 112',
    'calculator-notes: 84, 116',
  ]);
  expect(stages('prices')[0]!.input).toContain('question: The pens cost how many dollars?');
  expect(stages('chinese')[0]!.input).toContain('question: 书架上一共有多少本书？');
});

it('leaves out the false start of the first example', () => {
  const examples = new URL('../../../media/examples/examples.thinkscope.jsonl', import.meta.url);
  const stages = stagesOf(fileURLToPath(examples))('wrong-then-right');
  expect(stages.map(({ output }) => output)).toEqual(['1352', '86']);
  expect(stages.at(-1)!.input).not.toMatch(/1184|62/);
});
