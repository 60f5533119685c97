import { CUES } from './cues';
import { Overlap, type Memory } from './memory';
import { Revision } from './revision';
import { TERM_NAMES, type Terms } from './terms';
import { type Tokens } from './tokens';

const each = (names: readonly string[], aspects: string[]) =>
  names.flatMap((name) => aspects.map((aspect) => `${name}.${aspect}`));

/** In the order in which `TraceFeatures` writes them. */
export const FEATURE_NAMES = [
  ...each(TERM_NAMES, ['count', 'unseen', 'novelty', 'fromPrevious', 'revived', 'given']),
  ...each(
    ['step'],
    [
      'number',
      'length',
      'sentences',
      'openingNovelty',
      'closingNovelty',
      'unseenRun',
      'seenRun',
      'resultSteps',
      'numberSteps',
      'resultAge',
    ],
  ),
  ...each(['match'], ['similarity', 'coverage', 'distance', 'previous', 'question']),
  ...each(['revision'], ['admits', 'conflicts', 'doubt', 'discovery', 'rework', 'newAnswer']),
  ...each(['answer'], ['stated', 'new', 'same', 'statements', 'changes', 'run', 'age', 'since']),
  ...each(CUES, ['anywhere', 'opening', 'closing']),
];

const LOGS = Float64Array.from({ length: 1024 }, (_, count) => Math.log1p(count));
/** log(1 + count), which stops growing at `limit`. */
export function logCount(count: number, limit = LOGS.length - 1): number {
  return LOGS[Math.min(count, limit)]!;
}

/** Describes each step of a trace against those before it. */
export class TraceFeatures {
  private readonly row = new Float64Array(FEATURE_NAMES.length);
  private next = 0;
  private readonly answers = new Set<string>();
  private answer: string | null = null;
  private statements = 0;
  private answerRun = 0;
  private answerChangedAt = 0;
  private answerStatedAt = 0;

  private readonly revision: Revision;

  constructor(private readonly memory: Memory) {
    this.revision = new Revision(memory);
  }

  /** Call once the memory has read the step. The result is valid until the next call. */
  describe(tokens: Tokens, terms: Terms, stated: string | null): Float64Array {
    this.next = 0;
    this.putNovelty();
    this.putShape(tokens, terms);
    this.putMatch();
    this.putRevision(terms, stated);
    this.putAnswer(stated || null);
    this.putCues(terms);
    return this.row;
  }

  private put(value: number): void {
    this.row[this.next++] = value;
  }

  private putNovelty(): void {
    const { distinct, unseen, fromPrevious, revived, given } = this.memory;
    for (let kind = 0; kind < TERM_NAMES.length; kind++) {
      const share = 1 / (distinct[kind]! + 1);
      this.put(logCount(distinct[kind]!));
      this.put(logCount(unseen[kind]!));
      this.put((unseen[kind]! + 0.3) * share);
      this.put(fromPrevious[kind]! * share);
      this.put(revived[kind]! * share);
      this.put(given[kind]! * share);
    }
  }

  private putShape(tokens: Tokens, terms: Terms): void {
    const { memory } = this;
    this.put(logCount(memory.step, 40));
    this.put(logCount(tokens.count));
    this.put(logCount(terms.sentences, 40));
    this.put(memory.openingNovelty);
    this.put(memory.closingNovelty);
    this.put(logCount(memory.longestUnseenRun, 60));
    this.put(logCount(memory.longestSeenRun, 60));
    this.put(logCount(memory.lastResultSteps + 1, 20));
    this.put(logCount(memory.lastNumberSteps + 1, 20));
    this.put(logCount(memory.lastResultAge + 1, 40));
  }

  private putMatch(): void {
    const { overlaps, step, weight, closest, closestSimilarity } = this.memory;
    const share = 1 / (weight + 1);
    this.put(closestSimilarity);
    this.put(overlaps[closest * Overlap.Size + Overlap.Total]! * share);
    this.put(logCount(step - closest, 40));
    this.put(overlaps[(step - 1) * Overlap.Size + Overlap.Total]! * share);
    this.put(overlaps[Overlap.Total]! * share);
  }

  private putRevision(terms: Terms, stated: string | null): void {
    const { revision } = this;
    revision.read(terms, stated);
    this.put(Number(revision.admits));
    this.put(Number(revision.conflicts));
    this.put(revision.doubt);
    this.put(revision.discovery);
    this.put(revision.rework);
    // An answer that the trace swings back to is not new.
    const isNewAnswer = stated && this.answer !== null && !this.answers.has(stated);
    this.put(isNewAnswer ? 1 + Math.max(revision.doubt, Number(revision.admits)) : 0);
  }

  private putAnswer(stated: string | null): void {
    const { step } = this.memory;
    this.put(Number(stated !== null));
    this.put(Number(stated !== null && !this.answers.has(stated)));
    this.put(Number(stated !== null && stated === this.answer));
    this.put(logCount(this.statements, 10));
    this.put(logCount(this.answers.size, 10));
    this.put(logCount(this.answerRun, 10));
    this.put(this.answer === null ? 0 : logCount(step - this.answerChangedAt, 40));
    this.put(this.answer === null ? 0 : 1 / Math.sqrt(step - this.answerStatedAt));
    if (stated === null) return;
    if (stated !== this.answer) {
      this.answerRun = 0;
      this.answerChangedAt = step;
    }
    this.answers.add((this.answer = stated));
    this.answerStatedAt = step;
    this.answerRun++;
    this.statements++;
  }

  private putCues({ cues, openingCues, closingCues }: Terms): void {
    for (let cue = 0; cue < CUES.length; cue++) {
      this.put((cues >> cue) & 1);
      this.put((openingCues >> cue) & 1);
      this.put((closingCues >> cue) & 1);
    }
  }
}
