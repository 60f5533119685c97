import type { Exit } from './annotated-trace';
import { consistencyCurve } from './consistency';
import type { Outline } from './outline';
import { DEFAULT_POLICY, POLICIES } from './policies';
import type { Deliberation, Finding, Place, Policy } from './policy';
import { probedReadings, statedReadings, unmergedSteps, type Recording } from './recording';
import { savedShare, type Costed } from './savings';
import type { Thresholds } from './thresholds';

type Replayable = Costed & { exit?: Pick<Exit, 'policy'> };

export interface Replay {
  exit: Exit;
  /** Every candidate and the loop bound, also those after the exit. */
  findings: Finding[];
}

/**
 * Feeds a finished trace to a policy in the order in which it was written, answering its probes
 * from the record, or from the answers that the text states where there are none.
 */
export function replay(
  trace: Replayable,
  thresholds: Thresholds,
  policy: Policy = POLICIES.find(({ name }) => name === trace.exit?.policy) ?? DEFAULT_POLICY,
): Replay {
  const closed = { steps: unmergedSteps(trace.steps), probes: trace.probes };
  const probed = probedReadings(closed);
  const readings = probed.length > 0 ? probed : statedReadings(closed);
  const offered = readings.filter(({ place }) => place.probe !== undefined);
  const recorded = new Map(readings.map(({ place, reading }) => [placeKey(place), reading]));
  const run = policy.start(thresholds, offered.length === 0 || offered.length < readings.length);

  const findings: Finding[] = [];
  const drive = (deliberation: Deliberation) => {
    let turn = deliberation.next();
    while (!turn.done) turn = deliberation.next(recorded.get(placeKey(turn.value)) ?? null);
    for (const { place, ...finding } of turn.value) {
      const shownStep = Math.min(place.step, trace.steps.length);
      findings.push({ ...finding, place: { ...place, step: shownStep } });
    }
  };
  let nextOffer = 0;
  const offerProbesBefore = (offset: number) => {
    for (let offer; (offer = offered[nextOffer]) && offer.place.offset < offset; nextOffer++) {
      drive(run.probeOffered(offer.place));
    }
  };

  closed.steps.forEach(({ end, closed_at, redundancy }, index) => {
    offerProbesBefore(closed_at);
    drive(run.stepClosed({ number: index + 1, end, redundancy }));
  });
  offerProbesBefore(Infinity);
  drive(run.ended());
  return { exit: summarise(trace, findings, policy, thresholds), findings };
}

/** As `replay`, except that another program's exit stands until a threshold is moved. */
export function shownDecision(trace: Outline, thresholds: Thresholds): Replay {
  const { exit } = trace;
  const keys = Object.keys(thresholds) as (keyof Thresholds)[];
  if (!exit.imported || keys.some((key) => thresholds[key] !== exit.thresholds[key])) {
    return replay(trace, thresholds);
  }
  if (exit.kind === 'none') return { exit, findings: [] };
  const probe = exit.probe === null ? undefined : trace.probes[exit.probe];
  const finding: Finding = {
    place: { step: exit.kept_steps, offset: exit.offset ?? 0 },
    cause: exit.kind === 'loop' ? 'loop' : 'candidate',
    reading: probe
      ? { answer: probe.answer, confidence: probe.confidence, probe: exit.probe }
      : null,
    conditions: [],
    exit: exit.kind,
  };
  return { exit, findings: [finding] };
}

/** The trace, with its exit decided again if any threshold is changed. */
export function withThresholds<T extends Outline>(trace: T, changes: Partial<Thresholds>): T {
  if (Object.keys(changes).length === 0) return trace;
  const { exit } = replay(trace, { ...trace.exit.thresholds, ...changes });
  return { ...trace, exit };
}

/** Where confidence alone, and consistency alone, would have stopped. */
export function singleSignalExits(
  trace: Recording,
  thresholds: Thresholds,
): { confidence: Place | null; consistency: Place | null } {
  const curve = consistencyCurve(trace, thresholds);
  const confident = curve.find(
    ({ reading }) => (reading.confidence ?? -1) >= thresholds.confidence,
  );
  const consistent = curve.find(({ run }) => run >= Math.max(2, thresholds.window));
  return { confidence: confident?.place ?? null, consistency: consistent?.place ?? null };
}

/** Probes are numbered from 0 up and step ends from -1 down, so that one map holds both. */
function placeKey(place: Place): number {
  return place.probe ?? -place.step;
}

function summarise(
  trace: Costed,
  findings: Finding[],
  policy: Policy,
  thresholds: Thresholds,
): Exit {
  const stopIndex = findings.findIndex(({ exit }) => exit !== null);
  const stop = findings[stopIndex];
  const read = stop ? findings.slice(0, stopIndex + 1) : findings;
  const probesUsed = [...new Set(read.flatMap(({ reading }) => reading?.probe ?? []))];
  const keptSteps = (place: Place) => stepsBegunBefore(trace, place);
  const candidates = findings.filter(({ cause }) => cause === 'candidate');
  const probe = stop?.reading?.probe ?? null;
  const probeAtCut = stop?.cause === 'candidate' ? probe : null;

  return {
    policy: policy.name,
    kind: stop?.exit ?? 'none',
    kept_steps: stop ? keptSteps(stop.place) : trace.steps.length,
    probe,
    probes_used: probesUsed,
    offset: stop?.place.offset ?? null,
    answer: stop?.reading?.answer ?? null,
    saved: stop ? savedShare(trace, stop.place, probeAtCut, probesUsed) : null,
    candidates: [...new Set(candidates.map(({ place }) => keptSteps(place)))],
    thresholds,
  };
}

/** An open step's last paragraph may turn out to begin another step, which only later text shows. */
export function stepsBegunBefore({ steps }: Pick<Recording, 'steps'>, place: Place): number {
  let count = place.step;
  while ((steps[count]?.start ?? Infinity) < place.offset) count++;
  return count;
}
