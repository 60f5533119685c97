import { answersMatch } from './answer-match';
import type {
  ClosedStep,
  Condition,
  Deliberation,
  Finding,
  Place,
  Policy,
  PolicyRun,
  Reading,
} from './policy';
import { isFlagged, type Thresholds } from './thresholds';

/** Stops when steps begin to repeat and the trial answers are confident and stable. */
export const pumaPolicy: Policy = {
  name: 'puma',
  start: (thresholds, atSteps) => new PumaRun(thresholds, atSteps),
};

class PumaRun implements PolicyRun {
  private previous: ClosedStep | null = null;
  /** Flagged steps in a row that may become a loop, and the step before them. */
  private flaggedRun: { length: number; bound: Place } | null = null;
  private loopFound = false;
  /** Candidates inside `flaggedRun`: they count only if it breaks before it becomes a loop. */
  private waiting: Place[] = [];
  private window: Reading[] = [];
  private mostConfident: Reading | null = null;

  constructor(
    private readonly thresholds: Thresholds,
    private readonly atSteps: boolean,
  ) {}

  *stepClosed(step: ClosedStep): Deliberation {
    const { previous, thresholds } = this;
    const flagged = isFlagged(step.redundancy, thresholds);
    this.previous = step;

    if (this.atSteps) {
      const triggered = thresholds.trigger === 'current' ? step : previous;
      if (!previous) this.waiting.push(endOf(step));
      else if (flagged && triggered && triggered.number > 1) this.waiting.push(endOf(triggered));
    }
    if (previous && flagged && thresholds.loop_run > 0 && step.number > thresholds.loop_min_step) {
      this.flaggedRun ??= { length: 0, bound: endOf(previous) };
      this.flaggedRun.length++;
    } else {
      this.flaggedRun = null;
    }

    const findings = yield* this.testWaiting();
    if (!this.loopFound && this.flaggedRun?.length === thresholds.loop_run) {
      this.loopFound = true;
      findings.push(this.testLoop(this.flaggedRun.bound));
    }
    return findings;
  }

  *probeOffered(place: Place): Deliberation {
    if (isFlagged(this.previous?.redundancy ?? null, this.thresholds)) this.waiting.push(place);
    return yield* this.testWaiting();
  }

  *ended(): Deliberation {
    this.flaggedRun = null;
    return yield* this.testWaiting();
  }

  private *testWaiting(): Deliberation {
    const findings: Finding[] = [];
    const lastStep = this.loopFound ? Infinity : (this.flaggedRun?.bound.step ?? Infinity);
    for (let place; (place = this.waiting[0]) && place.step <= lastStep; this.waiting.shift()) {
      const reading = this.loopFound ? null : yield place;
      findings.push(
        reading
          ? this.testWindow(place, reading)
          : { place, cause: 'candidate', reading, conditions: [], exit: null },
      );
    }
    return findings;
  }

  /** Tests the window of candidates that ends at this one. */
  private testWindow(place: Place, reading: Reading): Finding {
    const { thresholds } = this;
    this.window = [...this.window, reading].slice(-thresholds.window);
    if ((reading.confidence ?? -1) >= (this.mostConfident?.confidence ?? 0)) {
      this.mostConfident = reading;
    }

    const [first = reading, ...later] = this.window;
    const agreeing = later.filter(({ answer }) =>
      answersMatch(first.answer, answer, thresholds.answer_match),
    );
    const conditions = [atLeast('window', 1 + agreeing.length, thresholds.window)];

    const confidences = this.window.map(({ confidence }) => confidence);
    const measured = confidences.every((confidence) => confidence !== null);
    if (measured) {
      const [opening = 0] = confidences;
      const lowest = Math.min(...confidences);
      conditions.push(
        atLeast('confidence', opening, thresholds.confidence),
        {
          threshold: 'epsilon',
          value: opening - lowest,
          required: thresholds.epsilon,
          bound: 'at most',
          passed: lowest >= opening - thresholds.epsilon,
        },
        atLeast('min_step', place.step, thresholds.min_step),
      );
    }
    const exit = allPassed(conditions) ? (measured ? 'verified' : 'candidate') : null;
    return { place, cause: 'candidate', reading, conditions, exit };
  }

  private testLoop(bound: Place): Finding {
    const { thresholds, mostConfident } = this;
    const confident = atLeast(
      'loop_min_confidence',
      mostConfident?.confidence ?? 0,
      thresholds.loop_min_confidence,
    );
    const conditions = [
      atLeast('loop_run', thresholds.loop_run, thresholds.loop_run),
      atLeast('min_step', bound.step, thresholds.min_step),
      { ...confident, passed: confident.passed && mostConfident !== null },
    ];
    const exit = allPassed(conditions) ? 'loop' : null;
    return { place: bound, cause: 'loop', reading: mostConfident, conditions, exit };
  }
}

function endOf(step: ClosedStep): Place {
  return { step: step.number, offset: step.end };
}

function atLeast(threshold: Condition['threshold'], value: number, required: number): Condition {
  return { threshold, value, required, bound: 'at least', passed: value >= required };
}

function allPassed(conditions: Condition[]): boolean {
  return conditions.every(({ passed }) => passed);
}
