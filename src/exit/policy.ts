import type { Thresholds } from './thresholds';

export type ExitKind = 'verified' | 'loop' | 'candidate' | 'none';

/** Somewhere the thinking could be cut. */
export interface Place {
  /** The step that ends at, or is open at, this place; from 1. */
  step: number;
  offset: number;
  /** The recorded probe that offers this place. Without one, it is the end of `step`. */
  probe?: number;
}

/** The answer at a place: probed, or (with no confidence) read from the text. */
export interface Reading {
  answer: string;
  confidence: number | null;
  /** Indexes the trace's probes; null for a stated answer. */
  probe: number | null;
}

export interface ClosedStep {
  /** From 1. */
  number: number;
  end: number;
  redundancy: number | null;
}

/** One test behind a marker, for showing what passed and what failed by how much. */
export interface Condition {
  /** The threshold that sets the test. */
  threshold: keyof Thresholds;
  value: number;
  required: number;
  /** Whether `required` is a floor or a ceiling. */
  bound: 'at least' | 'at most';
  passed: boolean;
}

/** What a policy concluded at one place. The first with an `exit` stops the model. */
export interface Finding {
  place: Place;
  /** `loop` is the loop breaker's bound. */
  cause: 'candidate' | 'loop';
  /** Null where no probe was taken and no answer had been stated. */
  reading: Reading | null;
  /** Empty for a candidate that was not tested: it has no reading, or lies past the loop bound. */
  conditions: Condition[];
  exit: Exclude<ExitKind, 'none'> | null;
}

/**
 * A policy yields each place that it wants probed and is resumed with the reading, so a replay can
 * answer from the record and a live run from a server.
 */
export type Deliberation = Generator<Place, Finding[], Reading | null>;

/** One pass over one trace. It is told only of what has already been written. */
export interface PolicyRun {
  stepClosed(step: ClosedStep): Deliberation;
  /** The text has reached a place where a probe was recorded. */
  probeOffered(place: Place): Deliberation;
  ended(): Deliberation;
}

export interface Policy {
  name: string;
  /** `atSteps`: whether the policy may choose step ends, beside the places that it is offered. */
  start(thresholds: Thresholds, atSteps: boolean): PolicyRun;
}
