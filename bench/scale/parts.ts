import { inTemporaryFolder } from '../../scripts/project';
import { RecordIndex } from '../../src/corpus/record-index';
import { FORMATS, type CorpusFile } from './corpus';
import type { Counted, DuckDb } from './duckdb';
import { runCommand, scoreInEngine, secondsSince, timeFirstTrace, type Run } from './processes';

export interface Bench {
  build: string;
  file: CorpusFile;
  duckdb: DuckDb;
  repeats: number;
}

interface Part {
  method: string;
  run(bench: Bench): Promise<Record<string, object>>;
}

const QUERIES = {
  'rare text': ['pigeonhole'],
  'missing text': ['zyzzyva'],
  'rare phrase': ['law of cosines'],
  'common text': ['wait'],
  regex: ['(?:fermat|euler).s (?:little )?theorem', '--regex'],
} satisfies Record<string, string[]>;

const rounded = (value: number) => Number(value.toPrecision(3));

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** Runs the two in turn, after a round that warms the page cache and is not counted. */
async function alternate<T>(repeats: number, first: () => Promise<T>, second: () => Promise<T>) {
  const runs: [T[], T[]] = [[], []];
  for (let round = 0; round <= repeats; round++) {
    runs[0].push(await first());
    runs[1].push(await second());
  }
  return [runs[0].slice(1), runs[1].slice(1)] as const;
}

async function againstDuckDb(
  repeats: number,
  target: number,
  ...sides: [ours: () => Promise<Counted>, theirs: () => Promise<Counted>]
) {
  const [ours, theirs] = await alternate(repeats, ...sides);
  const counts = new Set([...ours, ...theirs].map(({ count }) => count));
  if (counts.size > 1) throw new Error(`The counts differ: ${[...counts].join(' and ')}.`);
  const seconds = (runs: Counted[]) => median(runs.map((run) => run.seconds));
  const ratio = seconds(theirs) / seconds(ours);
  return {
    traces: ours[0]?.count,
    seconds: rounded(seconds(ours)),
    'DuckDB seconds': rounded(seconds(theirs)),
    '× as fast': rounded(ratio),
    target: `≥ ${target}`,
    met: ratio >= target,
  };
}

async function timeIndex(path: string): Promise<Counted> {
  const started = performance.now();
  const index = new RecordIndex({ path }, () => {});
  await index.finished;
  const seconds = secondsSince(started);
  await index.close();
  return { count: index.count, seconds };
}

function scoringRows(name: string, small: Run, large: Run) {
  const ratio = large.seconds / small.seconds;
  return {
    [`${name}, 100 MB`]: scoringRow(small),
    [`${name}, 1 GB`]: { ...scoringRow(large), '× 100 MB': rounded(ratio), '≤ 11 ×': ratio <= 11 },
  };
}

function scoringRow({ count, seconds, megabytes }: Run) {
  const peak = Math.round(megabytes);
  return { traces: count, seconds: rounded(seconds), 'peak MB': peak, '< 600 MB': peak < 600 };
}

export const PARTS: Record<string, Part> = {
  first: {
    method:
      'Time until the first page of rows and the first trace have come from a new engine process, ' +
      'with an empty cache: from its start (cold) and from the call that opens the file (warm).',
    async run({ build, file, repeats }) {
      const rows: Record<string, object> = {};
      for (const format of FORMATS) {
        const [small, large] = await alternate(
          repeats,
          () => timeFirstTrace(build, file('1mb', format)),
          () => timeFirstTrace(build, file('1gb', format)),
        );
        for (const start of ['cold', 'warm'] as const) {
          const seconds = (runs: typeof small) => median(runs.map((run) => run[start]));
          const ratio = seconds(large) / seconds(small);
          rows[`${format}, ${start}`] = {
            '1 MB seconds': rounded(seconds(small)),
            '1 GB seconds': rounded(seconds(large)),
            '× as long': rounded(ratio),
            target: '≤ 1.5',
            met: ratio <= 1.5,
          };
        }
      }
      return rows;
    },
  },

  index: {
    method:
      'Finding every record of the 1 GB JSON Lines file, beside SELECT count(*) FROM read_ndjson(…). ' +
      "Neither side's start-up is counted.",
    run: async ({ file, duckdb, repeats }) => ({
      index: await againstDuckDb(
        repeats,
        5,
        () => timeIndex(file('1gb')),
        () => duckdb.scan(file('1gb')),
      ),
    }),
  },

  search: {
    method:
      'thinkscope search --json over the 1 GB JSON Lines file, from start to exit, beside a count of the rows ' +
      'whose question or response passes contains(lower(…)) or regexp_matches(…), timing the query alone.',
    async run({ build, file, duckdb, repeats }) {
      const rows: Record<string, object> = {};
      for (const [name, [text = '', ...flags]] of Object.entries(QUERIES)) {
        rows[`${name}: ${text}`] = await againstDuckDb(
          repeats,
          2,
          () => runCommand(build, ['search', text, file('1gb'), '--json', ...flags]),
          () => duckdb.search(file('1gb'), text, flags.includes('--regex')),
        );
      }
      return rows;
    },
  },

  engine: {
    method:
      'Scoring every row of the JSON Lines files in the engine process with an empty cache, then again ' +
      'in a new process from that cache. One run each; memory is the peak resident set.',
    run: ({ build, file }) =>
      inTemporaryFolder(async (cache) => {
        const score = (path: string) => scoreInEngine(build, path, cache);
        return {
          ...scoringRows('engine', await score(file('100mb')), await score(file('1gb'))),
          'engine, 1 GB again': scoringRow(await score(file('1gb'))),
        };
      }),
  },

  analyze: {
    method:
      'thinkscope analyze --json over the JSON Lines files into a pipe, with an empty cache. One run each.',
    async run({ build, file }) {
      const analyze = (path: string) => runCommand(build, ['analyze', '--json', path], true);
      return scoringRows('analyze', await analyze(file('100mb')), await analyze(file('1gb')));
    },
  },
};
