// Labelled traces are nearly all alike: progress first, redundancy later. These recombine their
// steps into the cases that they lack, so that the detector cannot lean on position alone.

import type { LabelledTrace } from './labelled-traces';
import { pick, shuffled, type Random } from './random';

export interface TrainingTrace {
  question: string;
  /** A step without a label only serves as context. */
  steps: { text: string; redundant?: boolean }[];
}

const VARIATIONS_PER_TRACE = 2;
const LONGEST_PREFIX = 20;
const LONGEST_ENUMERATION = 80;
const LONGEST_LOOP = 150;
const RUN_LENGTH = 300;
/** Few enough that the real steps still decide the probabilities. */
const LABELLED_SHARE = 0.25;
export const SENTENCE_END = /(?<=[.?]) +/;
export const NUMBERS = /\d+/g;

/** From 1 to `limit`, and more often small than large. */
const pickLength = (limit: number, random: Random) => Math.floor(limit ** random());

/** Steps of one sentence stand in for terse traces. */
const oneSentence = (step: string, random: Random) => pick(step.trim().split(SENTENCE_END), random);

export const asContext = (texts: string[]) => texts.map((text) => ({ text }));

const asProgress = (texts: string[], random: Random) =>
  texts.map((text) => (random() < LABELLED_SHARE ? { text, redundant: false } : { text }));

/** The first few of the steps before the first redundant one. */
function opening({ steps, labels }: LabelledTrace, random: Random): string[] {
  const end = labels.findIndex((label) => label !== 'new');
  return steps.slice(
    0,
    Math.min(pickLength(LONGEST_PREFIX, random), end < 0 ? Infinity : end || 1),
  );
}

/** The start of a trace, then one of its steps again, whole or with some words missing. */
function earlyRepeat(trace: LabelledTrace, random: Random): TrainingTrace {
  const whole = opening(trace, random);
  const isTerse = random() < 0.6;
  const prefix = isTerse ? whole.map((step) => oneSentence(step, random)) : whole;
  const droppedShare = random() < 0.5 ? 0 : 0.1;
  const copy = (text: string) => ({
    text: text
      .split(' ')
      .filter(() => random() >= droppedShare)
      .join(' '),
    redundant: true,
  });
  const copies = Array.from({ length: pickLength(4, random) }, () => copy(pick(prefix, random)));
  // Without the short steps that are new, shortness would pass for redundancy.
  const context = prefix.map((text) => (isTerse ? { text, redundant: false } : { text }));
  return { question: trace.question, steps: [...context, ...copies] };
}

/** A trace of two steps: a redundant step after its source, or a new one after the step before. */
function excerpt(trace: LabelledTrace, redundant: boolean, random: Random): TrainingTrace[] {
  const { question, steps, labels, repeats } = trace;
  const pairs = steps.flatMap((text, index) => {
    const first = steps[(redundant ? (repeats[index] ?? 0) : index) - 1];
    return first !== undefined && (labels[index] !== 'new') === redundant ? [{ first, text }] : [];
  });
  if (pairs.length === 0) return [];
  const { first, text } = pick(pairs, random);
  const context = random() < 0.5 ? first : first.trim().split(SENTENCE_END).at(-1)!;
  return [{ question, steps: [{ text: context }, { text, redundant }] }];
}

/** The start of a trace, then one calculation over and over, each time on other numbers. */
function enumeration(trace: LabelledTrace, random: Random): TrainingTrace[] {
  const prefix = opening(trace, random);
  const step = random() < 0.5 ? prefix.at(-1)! : oneSentence(prefix.at(-1)!, random);
  const numbers = [...new Set(step.match(NUMBERS))];
  if (numbers.length < 3 || !step.includes('=')) return [];
  const varying = numbers.filter((_, index) => index >= numbers.length - 2 || random() < 0.5);
  const cases = Array.from({ length: pickLength(LONGEST_ENUMERATION, random) }, () => {
    const values = new Map(varying.map((number) => [number, pickLength(1e4, random) + 10]));
    return step.replace(NUMBERS, (number) => String(values.get(number) ?? number));
  });
  return [
    {
      question: trace.question,
      steps: [...asContext(prefix), ...asProgress(cases, random)],
    },
  ];
}

/** The start of a trace, then its last few steps round and round. */
function loop(trace: LabelledTrace, random: Random): TrainingTrace {
  const whole = opening(trace, random);
  const prefix = random() < 0.5 ? whole : whole.map((step) => oneSentence(step, random));
  const cycle = prefix.slice(-pickLength(6, random));
  const turns = Array.from({ length: pickLength(LONGEST_LOOP, random) }, (_, index) => ({
    text: cycle[index % cycle.length]!,
  }));
  const last = { text: cycle[turns.length % cycle.length]!, redundant: true };
  return { question: trace.question, steps: [...asContext(prefix), ...turns, last] };
}

/** Long traces that never stop making progress: the new steps of one question after another. */
function longRuns(traces: LabelledTrace[], random: Random): TrainingTrace[] {
  const onePerQuestion = new Map(traces.map((trace) => [trace.question, trace])).values();
  const texts = shuffled(onePerQuestion, random).flatMap(({ steps, labels }) =>
    steps.filter((_, index) => index > 0 && labels[index] === 'new'),
  );
  return Array.from({ length: Math.ceil(texts.length / RUN_LENGTH) }, (_, run) => ({
    question: '',
    steps: asProgress(texts.slice(run * RUN_LENGTH, (run + 1) * RUN_LENGTH), random),
  }));
}

export function syntheticTraces(traces: LabelledTrace[], random: Random): TrainingTrace[] {
  const variations = traces.flatMap((trace) =>
    Array.from({ length: VARIATIONS_PER_TRACE }, () => [
      earlyRepeat(trace, random),
      loop(trace, random),
      ...excerpt(trace, true, random),
      ...excerpt(trace, false, random),
      ...enumeration(trace, random),
    ]).flat(),
  );
  return [...variations, ...longRuns(traces, random)];
}
