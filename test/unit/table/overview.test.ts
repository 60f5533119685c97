import { expect, it } from 'vitest';
import { overviewFigures } from '../../../src/charts/overview-figures';
import { describeSettling, overviewCsv, overviewOf } from '../../../src/table/overview';
import { EVERY_ROW } from '../../../src/table/query';
import { readCsv, rowsOf, tableOf } from './rows';

const probed = (tokens: number) => ({ tokens, estimated: false, by: 'probed' as const });
const fields = { dataset: 'sums' };
const ROWS = rowsOf(
  { fields, tokens: 249, settled: probed(49), exit: 'verified' },
  { fields, tokens: 251, settled: { tokens: 51, estimated: true, by: 'stated' }, correct: false },
  { fields, tokens: 1000, correct: null },
  { file: 'x.jsonl', model: '=n', tokens: 250, settled: probed(250), exit: 'loop' },
);

it('sums up each model on each dataset, or else file', () => {
  const { groups, lengthBins } = overviewOf(ROWS);
  expect(lengthBins).toEqual([
    [125, 249],
    [250, 499],
    [500, 999],
    [1000, 1999],
  ]);
  expect(groups).toMatchObject([
    {
      ...{ model: 'm', dataset: 'sums', traces: 3, graded: 2, accuracy: 0.5 },
      tokens: { mean: 500, median: 251, estimated: false },
      settling: { necessary: 50, after: 200, shareAfter: 0.8, estimated: true },
      lengths: [1, 1, 0, 1],
      exits: { verified: 1, loop: 0, candidate: 0, none: 2 },
    },
    { dataset: 'x.jsonl', settling: { after: 0, shareAfter: 0, estimated: false } },
  ]);
  expect(describeSettling(groups)).toBe(
    'Rests on probes in 2 traces, and on answers stated in the text in 1 trace. ' +
      'Leaves out 1 trace in which no answer was seen to settle.',
  );
});

it('claims nothing of traces that are empty, ungraded or never settled', () => {
  expect(overviewOf([])).toEqual({ groups: [], lengthBins: [], methods: [] });
  expect(overviewOf(rowsOf({ tokens: 0, correct: null }))).toMatchObject({
    groups: [{ accuracy: null, settling: null }],
    lengthBins: [[0, 124]],
  });
});

it('gives each bar the filters that list exactly its traces', () => {
  const overview = overviewOf(ROWS);
  const table = tableOf(ROWS);
  const listed = overviewFigures(overview, overview.groups).map(({ lanes }) =>
    lanes.map(({ bars }) =>
      bars.map(({ filters }) =>
        table
          .page(0, 9, { ...EVERY_ROW, filters })
          .rows.map(({ key }) => key)
          .join(),
      ),
    ),
  );
  expect(listed).toEqual([
    [['0,1', '0,1'], ['3']],
    [['0', '1', '2'], ['3']],
    [['0', '1,2'], ['3']],
  ]);
});

it('marks the figures that rest on an estimate', () => {
  const overview = overviewOf(ROWS);
  const [settling] = overviewFigures(overview, overview.groups);
  expect(settling?.lanes.map(({ summary }) => summary)).toEqual(['~80% after', '0% after']);
});

it('saves its figures with their scope and method', () => {
  expect(readCsv(overviewCsv(overviewOf(ROWS), 'all'))).toMatchObject([
    { mean_necessary_tokens: '50', not_settled: '1', tokens_250_to_499: '1', method: 'method' },
    { model: "'=n", exit_loop: '1', scope: 'all' },
  ]);
});
