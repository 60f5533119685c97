import { cueBit } from './cues';
import { logCount } from './features';
import { Overlap, type Memory } from './memory';
import { Term, type Terms } from './terms';

export const MATCH_FEATURES = 18;

/** Below this similarity, two steps only share a word or two. */
const MIN_SIMILARITY = 0.08;
/** Any first step uses some of the question's words, so it takes more to restate it. */
const MIN_RESTATEMENT = 0.2;
/** Once some step is similar enough, weaker matches compete too. */
const MIN_CANDIDATE = 0.06;

const CONCLUDES = cueBit('answer') | cueBit('conclusion');
const DOUBTS = cueBit('wait') | cueBit('check') | cueBit('alternative');
const QUOTES = cueBit('problem');
const ANSWER = cueBit('answer');

/** What the ranker keeps about a step. */
interface Summary {
  result: number;
  novelty: number;
  cues: number;
  openingCues: number;
}

/** Finds the earlier steps that the current one may repeat, and describes each for the ranker. */
export class Matches {
  private readonly row = new Float64Array(MATCH_FEATURES);
  private readonly summaries: Summary[] = [];

  constructor(private readonly memory: Memory) {}

  /** Call once the memory has read the step. */
  add({ cues, openingCues }: Terms): void {
    const { unseen, distinct, lastResult } = this.memory;
    const novelty = unseen[Term.Pair]! / (distinct[Term.Pair]! + 1);
    this.summaries.push({ result: lastResult, novelty, cues, openingCues });
  }

  /** `row` is valid during the call of `visit`. */
  forEach(visit: (earlier: number, row: Float64Array) => void): void {
    const { row, summaries, memory } = this;
    const { related, overlaps, sizes, step, weight } = memory;
    if (memory.closestSimilarity < (step === 1 ? MIN_RESTATEMENT : MIN_SIMILARITY)) return;
    const current = summaries[step]!;
    const share = 1 / (weight + 1);
    for (const earlier of related) {
      const at = earlier * Overlap.Size;
      const similarity = memory.similarity(earlier);
      if (similarity < MIN_CANDIDATE) continue;
      const other = summaries[earlier]!;
      row[0] = similarity;
      row[1] = Math.sqrt(similarity);
      row[2] = overlaps[at + Overlap.Words]! * share;
      row[3] = overlaps[at + Overlap.Numbers]! * share;
      row[4] = overlaps[at + Overlap.Pairs]! * share;
      row[5] = overlaps[at + Overlap.Results]! * share;
      row[6] = overlaps[at + Overlap.Introduced]! * share;
      row[7] = logCount(sizes[earlier]!);
      row[8] = logCount(step - earlier);
      row[9] = Number(earlier === step - 1);
      row[10] = Number(earlier === 0);
      row[11] = Number(earlier === 0 && (current.cues & QUOTES) !== 0);
      row[12] = other.novelty;
      row[13] = Number(other.result !== 0 && other.result === current.result);
      row[14] = Number((other.cues & CONCLUDES) !== 0);
      row[15] = Number((other.cues & current.cues & ANSWER) !== 0);
      row[16] = Number((other.openingCues & DOUBTS) !== 0);
      row[17] = Number((summaries[earlier + 1]!.openingCues & DOUBTS) !== 0);
      visit(earlier, row);
    }
  }
}
