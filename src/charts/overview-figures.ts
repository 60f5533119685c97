import type { ExitKind } from '../exit/policy';
import { formatCell } from '../table/columns';
import {
  describeSettling,
  EXIT_KINDS,
  groupFilters,
  groupName,
  type Group,
  type Overview,
} from '../table/overview';
import type { Filter, Sort } from '../table/query';
import { counted, percent } from '../trace/wording';
import type { Swatch } from './legend';

/** Some traces of one group, drawn as a box. */
export interface Bar {
  from: number;
  to: number;
  /** As a share of its lane's height. */
  height: number;
  swatch: Swatch;
  description: string;
  /** What lists those traces in the table. */
  filters: Filter[];
  sort?: Sort;
}

/** A chart with one lane for each group, over one horizontal axis. */
export interface Figure {
  id: string;
  title: string;
  /** What the bars measure, and what they rest on. */
  note: string;
  legend: Swatch[];
  /** The height in pixels of a bar that fills its lane. */
  barHeight: number;
  axis: { max: number; format: (value: number) => string; step?: number };
  lanes: { name: string; summary: string; bars: Bar[] }[];
}

const NECESSARY: Swatch = { label: 'necessary', colour: 'blue', opacity: 0.9 };
const AFTER: Swatch = { label: 'after the answer settled', colour: 'yellow', opacity: 0.6 };
const TRACES: Swatch = { label: 'traces', colour: 'blue', opacity: 0.75 };
const EXITS: Record<ExitKind, Swatch> = {
  verified: { label: 'verified', colour: 'green', opacity: 0.85 },
  loop: { label: 'loop', colour: 'red', opacity: 0.85 },
  candidate: { label: 'candidate', colour: 'yellow', opacity: 0.6 },
  none: { label: 'no exit', colour: 'muted', opacity: 0.3 },
};

const BAR_HEIGHTS = { stacked: 20, histogram: 32 };

const short = (value: number) => value.toLocaleString('en-US', { notation: 'compact' });

/** The overview's three charts, of the `shown` among its groups. */
export function overviewFigures({ groups, lengthBins }: Overview, shown: Group[]): Figure[] {
  const lanes = (draw: (group: Group) => { summary: string; bars: Bar[] }) =>
    shown.map((group) => {
      const name = groupName(group);
      const { summary, bars } = draw(group);
      const placed = bars
        .filter(({ from, to, height }) => to > from && height > 0)
        .map((bar) => ({
          ...bar,
          description: `${name}: ${bar.description}`,
          filters: [...groupFilters(group, groups), ...bar.filters],
        }));
      return { name, summary, bars: placed };
    });

  const settling = lanes(settlingLane);
  const longest = Math.max(1, ...settling.flatMap(({ bars }) => bars.map(({ to }) => to)));
  const tallest = Math.max(...shown.map((group) => Math.max(...group.lengths) / group.traces));
  const edges = [...lengthBins.map(([min]) => min), (lengthBins.at(-1)?.[1] ?? 0) + 1];
  return [
    {
      id: 'settling',
      title: 'Tokens before and after the answer settled',
      note: `Mean tokens per trace; the reply counts as after. ${describeSettling(shown)}`,
      legend: [NECESSARY, AFTER],
      axis: { max: longest, format: short },
      barHeight: BAR_HEIGHTS.stacked,
      lanes: settling,
    },
    {
      id: 'lengths',
      title: 'Lengths',
      note: "The share of a group's traces at each length, in tokens. Each bin is twice as wide as the one before.",
      legend: [TRACES],
      axis: { max: lengthBins.length, step: 1, format: (edge) => short(edges[edge] ?? 0) },
      barHeight: BAR_HEIGHTS.histogram,
      lanes: lanes((group) => lengthLane(group, lengthBins, tallest)),
    },
    {
      id: 'exits',
      title: 'Exits',
      note: "The share of a group's traces with each kind of exit. Only probes can verify one.",
      legend: EXIT_KINDS.filter((kind) => shown.some(({ exits }) => exits[kind] > 0)).map(
        (kind) => EXITS[kind],
      ),
      axis: { max: 1, step: 0.25, format: percent },
      barHeight: BAR_HEIGHTS.stacked,
      lanes: lanes(exitLane),
    },
  ];
}

function settlingLane({ settling }: Group) {
  if (!settling) return { summary: 'no answer settled', bars: [] };
  const { necessary, after, shareAfter, estimated } = settling;
  const bar = (column: Sort['column'], from: number, tokens: number, swatch: Swatch): Bar => ({
    ...{ from, to: from + tokens, height: 1, swatch },
    description: `${formatCell(tokens, 'number', estimated)} tokens ${swatch.label}`,
    filters: [{ column, range: [null, null] }],
    sort: { column, descending: true },
  });
  return {
    summary: `${formatCell(shareAfter, 'share', estimated)} after`,
    bars: [
      bar('necessary_tokens', 0, necessary, NECESSARY),
      bar('tokens_after_settling', necessary, after, AFTER),
    ],
  };
}

function lengthLane({ lengths, traces, tokens }: Group, bins: Overview['lengthBins'], top: number) {
  const figure = (value: number) => formatCell(value, 'number', tokens.estimated);
  const bars = bins.map(([min, max], bin): Bar => {
    const count = lengths[bin] ?? 0;
    return {
      ...{ from: bin, to: bin + 1, height: count / traces / top, swatch: TRACES },
      description: `${counted(count, 'trace')} (${percent(count / traces)}) of ${figure(min)} to ${figure(max)} tokens`,
      filters: [{ column: 'tokens', range: [min, max] }],
    };
  });
  return { summary: `median ${figure(tokens.median)}`, bars };
}

function exitLane({ exits, traces }: Group) {
  let before = 0;
  const bars = EXIT_KINDS.map((kind): Bar => {
    const [count, swatch] = [exits[kind], EXITS[kind]];
    return {
      ...{ from: before / traces, to: (before += count) / traces, height: 1, swatch },
      description: `${swatch.label}, ${counted(count, 'trace')} (${percent(count / traces)})`,
      filters: [{ column: 'exit', oneOf: [kind] }],
    };
  });
  return { summary: `${percent(1 - exits.none / traces)} with an exit`, bars };
}
