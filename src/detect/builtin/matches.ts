import { logCount } from './features';
import { INTRODUCED, OVERLAP, SHARED, type Memory } from './memory';
import { CONTENT_WORD, NUMERAL, PAIR, RESULT } from './terms';

export const MATCH_FEATURE_NAMES = [
  'similarity',
  'rootSimilarity',
  'words',
  'numbers',
  'pairs',
  'results',
  'introduced',
  'size',
  'distance',
  'previous',
  'question',
];

/** Below this similarity, two steps only share a word or two. */
const MIN_SIMILARITY = 0.08;

/** Finds the earlier steps that the current one may repeat, and describes each for the ranker. */
export class Matches {
  private readonly row = new Float64Array(MATCH_FEATURE_NAMES.length);

  constructor(private readonly memory: Memory) {}

  /** Call once for each step. `row` is valid during the call of `visit`. */
  visit(visit: (earlier: number, row: Float64Array) => void): void {
    const { related, overlaps, sizes, step, weight } = this.memory;
    const { row } = this;
    const share = 1 / (weight + 1);
    for (const earlier of related) {
      const at = earlier * OVERLAP;
      const similarity = overlaps[at + SHARED]! * Math.sqrt(share / sizes[earlier]!);
      if (similarity < MIN_SIMILARITY) continue;
      row[0] = similarity;
      row[1] = Math.sqrt(similarity);
      row[2] = overlaps[at + CONTENT_WORD]! * share;
      row[3] = overlaps[at + NUMERAL]! * share;
      row[4] = overlaps[at + PAIR]! * share;
      row[5] = overlaps[at + RESULT]! * share;
      row[6] = overlaps[at + INTRODUCED]! * share;
      row[7] = logCount(sizes[earlier]!);
      row[8] = logCount(step - earlier);
      row[9] = Number(earlier === step - 1);
      row[10] = Number(earlier === 0);
      visit(earlier, row);
    }
  }
}
