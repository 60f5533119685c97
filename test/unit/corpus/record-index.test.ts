import { join } from 'node:path';
import { expect, it } from 'vitest';
import { RecordIndex } from '../../../src/corpus/record-index';
import { MAX_LISTED_RECORDS } from '../../../src/formats/limits';
import { scratchFolder } from '../traces';

it('lists records up to its limit, and says that the rest are left out', async () => {
  const folder = scratchFolder({ 'a.jsonl': '{"text":"a"}\n'.repeat(MAX_LISTED_RECORDS + 1) });
  const index = new RecordIndex({ path: join(folder, 'a.jsonl') }, () => {});
  await index.finished;
  await index.close();
  expect(index.count).toBe(MAX_LISTED_RECORDS);
  expect(index.problems).toMatchObject([{ message: expect.stringMatching(/500,000.*left out/) }]);
});
