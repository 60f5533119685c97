import { flatGroup, mean, median, range, rollup } from 'd3-array';
import type { ExitKind } from '../exit/policy';
import { counted } from '../trace/wording';
import { COLUMNS, compareCells, type Cell } from './columns';
import { toCsv } from './csv';
import type { Filter } from './query';
import type { TraceRow } from './row';

export const EXIT_KINDS = ['verified', 'loop', 'candidate', 'none'] as const satisfies ExitKind[];

/** The figures of one model on one dataset. */
export interface Group {
  model: string | null;
  dataset: Cell;
  traces: number;
  graded: number;
  accuracy: number | null;
  tokens: { mean: number; median: number; estimated: boolean };
  /** Means over the traces whose answer settled; null when none did. */
  settling: { necessary: number; after: number; shareAfter: number; estimated: boolean } | null;
  /** How many traces `settling` rests on, by what told where the answer settled. */
  settledBy: { probed: number; stated: number };
  /** How many traces fall in each of the overview's `lengthBins`. */
  lengths: number[];
  exits: Record<ExitKind, number>;
}

export interface Overview {
  groups: Group[];
  /** The least and the most tokens in each bin. A bin is twice as wide as the one before. */
  lengthBins: [min: number, max: number][];
  methods: string[];
}

const FIRST_BIN_TOKENS = 125;

/** The detectors, policies and thresholds behind these rows: usually one. */
export function methodsOf(rows: TraceRow[]): string[] {
  return [...new Set(rows.map(({ method }) => method))];
}

function binOf({ tokens }: TraceRow): number {
  return 32 - Math.clz32(tokens.total / FIRST_BIN_TOKENS);
}

function binStart(bin: number): number {
  return bin && FIRST_BIN_TOKENS * 2 ** (bin - 1);
}

export function overviewOf(rows: TraceRow[]): Overview {
  const used = [...new Set(rows.map(binOf))];
  const bins = used.length > 0 ? range(Math.min(...used), Math.max(...used) + 1) : [];
  const groups = flatGroup(rows, COLUMNS.model.value, COLUMNS.dataset.value)
    .map(([model, dataset, members]) => ({ model, dataset, ...figuresOf(members, bins) }))
    .sort((a, b) => compareCells(a.dataset, b.dataset) || compareCells(a.model, b.model));
  return {
    groups,
    lengthBins: bins.map((bin) => [binStart(bin), binStart(bin + 1) - 1]),
    methods: methodsOf(rows),
  };
}

function figuresOf(rows: TraceRow[], bins: number[]): Omit<Group, 'model' | 'dataset'> {
  const count = (test: (row: TraceRow) => boolean) => rows.filter(test).length;
  const graded = count(({ correct }) => correct !== null);
  const necessary = mean(rows, COLUMNS.necessary_tokens.value);
  const after = mean(rows, COLUMNS.tokens_after_settling.value) ?? 0;
  const lengths = rollup(rows, ({ length }) => length, binOf);
  const exits = EXIT_KINDS.map((kind) => [kind, count(({ exit }) => exit === kind)]);
  return {
    traces: rows.length,
    graded,
    accuracy: graded > 0 ? count(({ correct }) => correct === true) / graded : null,
    tokens: {
      mean: mean(rows, COLUMNS.tokens.value) ?? 0,
      median: median(rows, COLUMNS.tokens.value) ?? 0,
      estimated: rows.some(COLUMNS.tokens.estimated),
    },
    settling:
      necessary === undefined
        ? null
        : {
            necessary,
            after,
            shareAfter: after && after / (necessary + after),
            estimated: rows.some(COLUMNS.necessary_tokens.estimated),
          },
    settledBy: {
      probed: count(({ settled }) => settled?.by === 'probed'),
      stated: count(({ settled }) => settled?.by === 'stated'),
    },
    lengths: bins.map((bin) => lengths.get(bin) ?? 0),
    exits: Object.fromEntries(exits) as Group['exits'],
  };
}

/** The filters that leave this group's traces. */
export function groupFilters({ model, dataset }: Group, all: Group[]): Filter[] {
  const filters: Filter[] = [];
  if (all.some((other) => other.model !== model)) filters.push({ column: 'model', oneOf: [model] });
  if (all.some((other) => other.dataset !== dataset))
    filters.push({ column: 'dataset', oneOf: [dataset] });
  return filters;
}

export function groupName({ model, dataset }: Group): string {
  return [dataset, model].filter((part) => part !== null).join(' · ') || 'All traces';
}

export function leftOut({ traces, settledBy }: Group): number {
  return traces - settledBy.probed - settledBy.stated;
}

/** What the necessary tokens of these groups rest on, and what they leave out. */
export function describeSettling(groups: Group[]): string {
  const total = (count: (group: Group) => number) =>
    groups.reduce((sum, group) => sum + count(group), 0);
  const probed = total(({ settledBy }) => settledBy.probed);
  const stated = total(({ settledBy }) => settledBy.stated);
  const missing = total(leftOut);
  const sources = [
    probed > 0 && `probes in ${counted(probed, 'trace')}`,
    stated > 0 && `answers stated in the text in ${counted(stated, 'trace')}`,
  ].filter(Boolean);
  return [
    sources.length > 0 && `Rests on ${sources.join(', and on ')}.`,
    missing > 0 && `Leaves out ${counted(missing, 'trace')} in which no answer was seen to settle.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** `scope` says which traces were counted. */
export function overviewCsv({ groups, lengthBins, methods }: Overview, scope: string): string {
  return toCsv(
    groups.map((group) => ({
      model: group.model,
      dataset: group.dataset,
      traces: group.traces,
      graded: group.graded,
      accuracy: group.accuracy,
      mean_tokens: group.tokens.mean,
      median_tokens: group.tokens.median,
      tokens_estimated: group.tokens.estimated,
      mean_necessary_tokens: group.settling?.necessary,
      mean_tokens_after_settling: group.settling?.after,
      share_after_settling: group.settling?.shareAfter,
      settling_estimated: group.settling?.estimated,
      settled_by_probes: group.settledBy.probed,
      settled_by_stated_answers: group.settledBy.stated,
      not_settled: leftOut(group),
      ...Object.fromEntries(EXIT_KINDS.map((kind) => [`exit_${kind}`, group.exits[kind]])),
      ...Object.fromEntries(
        lengthBins.map(([min, max], bin) => [`tokens_${min}_to_${max}`, group.lengths[bin]]),
      ),
      scope,
      method: methods.join(' | '),
    })),
  );
}
