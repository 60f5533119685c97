import { isFlagged } from '../exit/thresholds';
import { counted } from '../trace/wording';
import { faded, frame, type CurveConfig, type CurvePoint } from './chart-frame';
import { formatConfidence, plainAnswer } from './figures';
import { UNPROBED } from './legend';
import { BAND } from './marker-lane';
import {
  ANSWER_ROW_HEIGHT,
  ANSWER_ROWS,
  answerLabelPainter,
  bandPainter,
  verdictPainter,
  type Scene,
} from './painters';
import type { Colour } from './palette';
import { PHASES } from './phases';
import { VERDICT_SYMBOLS } from './symbols';

/** A line of a chart, as its caption names it. */
export interface LineKey {
  label: string;
  colour: Colour;
  stroke: 'strong' | 'thin' | 'dashed';
  /** The level of a line that has only one. */
  value?: number;
}

export interface Panel {
  id: 'band' | 'redundancy' | 'confidence' | 'consistency';
  /** In pixels. */
  height: number;
  keys: LineKey[];
  /** What is drawn, for a reader who cannot see it. */
  description: string;
  /** Why nothing is drawn. */
  empty?: string;
  config: CurveConfig;
}

const MOST_NINES = 4;
/** More points than this would merge into a block of ink. */
const MOST_POINTS_IN_VIEW = 300;
/** Room beyond a scale's ends, as a share of it, so that no point sits on the edge. */
const HEADROOM = 0.04;

/** Confidences crowd below 1, so the axis counts nines: 0.9 is at 1, 0.99 at 2 and so on. */
function nines(confidence: number): number {
  return Math.min(MOST_NINES, -Math.log10(1 - Math.min(1, confidence)));
}

function thresholdKey(value: number | null): LineKey[] {
  return value === null ? [] : [{ label: 'threshold', value, colour: 'muted', stroke: 'dashed' }];
}

/** One point for each run of `size` steps. */
function meansOf(values: readonly (number | null)[], size: number): CurvePoint[] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, index) => {
    const run = values.slice(index * size, (index + 1) * size);
    const known = run.filter((value) => value !== null);
    const y = known.length ? known.reduce((sum, value) => sum + value) / known.length : null;
    return { x: index * size + (run.length + 1) / 2, y };
  });
}

function bandPanel(scene: Scene): Panel {
  const phases = new Set(scene.timeline.phases.map(({ phase }) => PHASES[phase].label));
  return {
    id: 'band',
    height: BAND.height,
    keys: [],
    description: `Phase band: ${[...phases].join(', ')}.`,
    config: frame(scene, {
      datasets: [],
      y: { min: 0, max: 1, ticks: new Map() },
      painters: [bandPainter(scene)],
      showsStop: false,
    }),
  };
}

function redundancyPanel(scene: Scene): Panel {
  const { trace, thresholds } = scene.timeline;
  const { palette } = scene.theme;
  const scores = trace.steps.map((step) => step.redundancy);
  const similarities = scene.similarity.filter((value) => value !== null).length;
  const flagged = scores.filter((score) => isFlagged(score, thresholds)).length;
  const min = [...scores, ...scene.similarity, thresholds.redundancy].reduce<number>(
    (lowest, value) => Math.min(lowest, value ?? 0),
    0,
  );
  const stepsInView = scene.view.to - scene.view.from;
  const pooled = Math.ceil(stepsInView / MOST_POINTS_IN_VIEW);
  const curve = (values: readonly (number | null)[]) => meansOf(values, pooled);
  const label = pooled > 1 ? `Redundancy (means of ${pooled})` : 'Redundancy';
  const ticks = [0, 0.5, 1].map((level) => [level, `${level}`] as const);

  return {
    id: 'redundancy',
    height: scene.plotHeight,
    keys: [
      { label, colour: 'blue', stroke: 'strong' },
      ...(similarities ? [{ label: 'Similarity', colour: 'purple', stroke: 'thin' } as const] : []),
      ...thresholdKey(thresholds.redundancy),
    ],
    description:
      `Redundancy curve over ${counted(scores.length, 'step')}, ${flagged} flagged. ` +
      (similarities
        ? `Similarity curve with ${counted(similarities, 'value')}.`
        : 'No similarity curve.'),
    config: frame(scene, {
      datasets: [
        {
          label: 'Redundancy',
          data: curve(scores),
          borderColor: palette.blue,
          backgroundColor: palette.blue,
          borderWidth: stepsInView > 150 ? 1.25 : 2,
          pointRadius: stepsInView > 30 ? 0 : 1.5,
          fill: thresholds.redundancy !== null && {
            target: { value: thresholds.redundancy },
            above: faded(palette.blue, 0.14),
            below: 'transparent',
          },
        },
        {
          label: 'Similarity',
          data: curve(scene.similarity),
          borderColor: faded(palette.purple, 0.75),
          borderWidth: stepsInView > 150 ? 0.6 : 1,
          pointRadius: similarities === 1 ? 1.5 : 0,
        },
      ],
      y: { min: min - HEADROOM, max: 1 + HEADROOM, ticks: new Map(ticks) },
      threshold: thresholds.redundancy,
      painters: [],
    }),
  };
}

function unprobedShade({ timeline: { unprobed }, theme: { palette } }: Scene) {
  if (!unprobed) return [];
  const backgroundColor = faded(palette[UNPROBED.colour], UNPROBED.opacity);
  const box = { xMin: unprobed.from, xMax: unprobed.to, backgroundColor, borderWidth: 0 };
  return [{ type: 'box', drawTime: 'beforeDatasetsDraw', ...box } as const];
}

const UNPLACED = 'The probes have no offsets, so they cannot be drawn.';

function hasUnplacedProbes({ timeline: { trace } }: Scene): boolean {
  return trace.probes.length > 0 && trace.probes.every(({ offset }) => typeof offset !== 'number');
}

function confidencePanel(scene: Scene): Panel {
  const { measured, thresholds } = scene.timeline;
  const key: LineKey = { label: 'Confidence', colour: 'text', stroke: 'thin' };
  const last = measured.at(-1);
  if (!last) {
    const empty = hasUnplacedProbes(scene)
      ? UNPLACED
      : 'Confidence needs recorded probes with log-probabilities.';
    const y = { min: 0, max: 1, ticks: new Map<number, string>() };
    const config = frame(scene, { datasets: [], y, painters: [], showsStop: false });
    return { id: 'confidence', height: 40, keys: [key], description: empty, empty, config };
  }
  const level = (point: { confidence: number }) => nines(point.confidence);
  const ticks = new Map(['0', '0.9', '0.99', '0.999', '0.9999'].entries());
  return {
    id: 'confidence',
    height: scene.plotHeight,
    keys: [key, ...thresholdKey(thresholds.confidence)],
    description:
      `Confidence curve over ${counted(measured.length, 'probe')}, ` +
      `ending at ${formatConfidence(last.confidence)} in step ${last.step}.`,
    config: frame(scene, {
      datasets: [
        {
          label: key.label,
          data: measured.map((point) => ({ x: point.x, y: level(point) })),
          borderColor: faded(scene.theme.palette.text, 0.6),
          borderWidth: 1.25,
        },
      ],
      y: { min: -HEADROOM * MOST_NINES, max: (1 + HEADROOM) * MOST_NINES, ticks },
      threshold: nines(thresholds.confidence),
      annotations: unprobedShade(scene),
      painters: [verdictPainter(scene, measured, level)],
    }),
  };
}

function consistencyPanel(scene: Scene): Panel {
  const { answers, answerSource, thresholds } = scene.timeline;
  const label = `Consistency (${answerSource})`;
  const key: LineKey = { label, colour: 'text', stroke: 'thin' };
  const longest = answers.reduce((most, { run }) => Math.max(most, run), thresholds.window + 1);
  // Short runs decide the exit, so they get more of the height than long ones.
  const level = ({ run }: { run: number }) => Math.log2(Math.max(1, run));
  const top = level({ run: longest });
  const ticks = new Map([1, longest].map((run) => [level({ run }), `${run}×`]));
  const last = answers.at(-1);
  const empty = hasUnplacedProbes(scene)
    ? UNPLACED
    : 'No answer is stated in the thinking, and none was probed.';
  // A stated answer stands until another is stated, so the window may be filled by one statement.
  const window = answerSource === 'probed' ? thresholds.window : null;
  const held =
    last && window === null ? [{ ...last, x: scene.timeline.trace.steps.length + 0.5 }] : [];

  return {
    id: 'consistency',
    height: last ? scene.plotHeight + 22 : 60,
    keys: [key, ...thresholdKey(window)],
    description: last
      ? `Consistency curve over ${counted(answers.length, `${answerSource} answer`)}, ending with ` +
        `${plainAnswer(last.answer)} (${VERDICT_SYMBOLS[last.verdict].label}), ${last.run} in a row.`
      : empty,
    empty: last ? undefined : empty,
    config: frame(scene, {
      datasets: [
        {
          label,
          data: [...answers, ...held].map((point) => ({ x: point.x, y: level(point) })),
          borderColor: faded(scene.theme.palette.text, 0.6),
          borderWidth: 1.25,
          stepped: 'before',
        },
      ],
      y: { min: -0.1 * top, max: 1.1 * top, ticks: last ? ticks : new Map<number, string>() },
      threshold: window && level({ run: window }),
      annotations: unprobedShade(scene),
      painters: [verdictPainter(scene, answers, level), answerLabelPainter(scene)],
      padding: { top: last ? ANSWER_ROWS * ANSWER_ROW_HEIGHT + 6 : 0, bottom: 0 },
      showsSteps: true,
      showsStop: last !== undefined,
    }),
  };
}

/** The phase band and the three charts, from top to bottom. */
export function panels(scene: Scene): Panel[] {
  return [bandPanel, redundancyPanel, confidencePanel, consistencyPanel].map((build) =>
    build(scene),
  );
}
