import { doubled, HashTable } from './hash-table';
import { CONTENT_WORD, NUMERAL, PAIR, RESULT, RUN, TERM_KINDS, type Terms } from './terms';

/** A term is traced to this many of its latest steps, which keeps a long trace linear. */
const STEPS_PER_TERM = 8;

// A term's record.
const FIRST_STEP = 0;
const LAST_STEP = 1;
const STEP_COUNT = 2;
const LAST_MENTION = 3;
const RECORD = 4;

// What the current step shares with an earlier one: a weight for each of the first four kinds
// of term, the weight of the terms that the earlier step introduced, and the sum of the four.
export const INTRODUCED = 4;
export const SHARED = 5;
export const OVERLAP = 6;

/** Rare terms weigh more. */
const RARITY = Float64Array.from({ length: 64 }, (_, steps) => 1 / Math.sqrt(Math.max(steps, 1)));

const perKind = () => new Int32Array(TERM_KINDS.length);

/** Remembers which steps of a trace used which terms. The question is step 0. */
export class Memory {
  step = -1;

  /** The current step's distinct terms by kind: all, unseen, first seen in the step before… */
  readonly distinct = perKind();
  readonly unseen = perKind();
  readonly fromPrevious = perKind();
  /** …last seen over three steps ago, seen in three steps or more, and given by the question. */
  readonly revived = perKind();
  readonly worn = perKind();
  readonly given = perKind();
  /** The share of unseen pairs in the first and the last sentence. */
  openingNovelty = 0;
  closingNovelty = 0;
  longestUnseenRun = 0;
  longestSeenRun = 0;
  /** For the step's last result and last number: how many earlier steps had it; -1 without one. */
  lastResultSteps = -1;
  lastNumberSteps = -1;
  /** How many steps ago the last result first appeared; -1 without one. */
  lastResultAge = -1;

  /** The total weight of the current step's terms. */
  weight = 0;
  /** The earlier steps that share a term with it, and `OVERLAP` numbers for each step. */
  readonly related: number[] = [];
  overlaps = new Float64Array(64 * OVERLAP);
  /** How many weighed terms each step has. */
  readonly sizes: number[] = [];

  private readonly table = new HashTable();
  private records: Int32Array = new Int32Array(2048 * RECORD);
  /** Linked lists: a step that used a term, then the index of the mention before. */
  private mentions: Int32Array = new Int32Array(4096);
  private mentionsEnd = 2;

  read(terms: Terms): void {
    this.startStep();
    const { step } = this;
    const { hashes, kinds, count, firstSentenceEnd, lastSentenceStart } = terms;
    let size = 0;
    let openingPairs = 0;
    let closingPairs = 0;
    let seenRun = 0;
    let unseenRun = 0;
    for (let index = 0; index < count; index++) {
      const kind = kinds[index]!;
      const record = this.table.add(hashes[index]!) * RECORD;
      if (record === this.records.length) this.records = doubled(this.records);
      const { records } = this;
      if (records[record + STEP_COUNT] === 0 || records[record + LAST_STEP] !== step) {
        this.count(record, kind);
        if (kind <= RESULT) {
          this.link(record, kind);
          size++;
        }
        records[record + LAST_STEP] = step;
        records[record + STEP_COUNT]!++;
      }
      const earlierSteps = records[record + STEP_COUNT]! - 1;
      const isUnseen = earlierSteps === 0 ? 1 : 0;
      if (kind === RUN) {
        seenRun = isUnseen ? 0 : seenRun + 1;
        if (seenRun > this.longestSeenRun) this.longestSeenRun = seenRun;
      } else if (kind === PAIR) {
        unseenRun = isUnseen ? unseenRun + 1 : 0;
        if (unseenRun > this.longestUnseenRun) this.longestUnseenRun = unseenRun;
        if (index < firstSentenceEnd) {
          openingPairs++;
          this.openingNovelty += isUnseen;
        }
        if (index >= lastSentenceStart) {
          closingPairs++;
          this.closingNovelty += isUnseen;
        }
      } else if (kind === NUMERAL) {
        this.lastNumberSteps = earlierSteps;
      } else if (kind === RESULT) {
        this.lastResultSteps = earlierSteps;
        this.lastResultAge = step - records[record + FIRST_STEP]!;
      }
    }
    this.openingNovelty = (this.openingNovelty + 0.5) / (openingPairs + 1);
    this.closingNovelty = (this.closingNovelty + 0.5) / (closingPairs + 1);
    this.sizes.push(size);
  }

  private startStep(): void {
    this.step++;
    for (let kind = CONTENT_WORD; kind < TERM_KINDS.length; kind++) {
      this.distinct[kind] = this.unseen[kind] = this.fromPrevious[kind] = 0;
      this.revived[kind] = this.worn[kind] = this.given[kind] = 0;
    }
    this.openingNovelty = this.closingNovelty = this.weight = 0;
    this.longestUnseenRun = this.longestSeenRun = 0;
    this.lastResultSteps = this.lastNumberSteps = this.lastResultAge = -1;
    if (this.step * OVERLAP > this.overlaps.length) {
      this.overlaps = new Float64Array(2 * this.overlaps.length);
    }
    for (const earlier of this.related) {
      for (let field = 0; field < OVERLAP; field++) this.overlaps[earlier * OVERLAP + field] = 0;
    }
    this.related.length = 0;
  }

  private count(record: number, kind: number): void {
    const { records, step } = this;
    const steps = records[record + STEP_COUNT]!;
    this.distinct[kind]!++;
    if (steps === 0) {
      this.unseen[kind]!++;
      records[record + FIRST_STEP] = step;
      return;
    }
    const first = records[record + FIRST_STEP]!;
    if (first === 0) this.given[kind]!++;
    else if (first === step - 1) this.fromPrevious[kind]!++;
    if (step - records[record + LAST_STEP]! > 3) this.revived[kind]!++;
    if (steps >= 3) this.worn[kind]!++;
  }

  /** Credits the earlier steps that used a term, and adds the current one to them. */
  private link(record: number, kind: number): void {
    if (this.mentionsEnd === this.mentions.length) this.mentions = doubled(this.mentions);
    const { records, mentions } = this;
    const steps = records[record + STEP_COUNT]!;
    const weight = RARITY[Math.min(steps, RARITY.length - 1)]!;
    this.weight += weight;
    if (steps > 0) {
      let mention = records[record + LAST_MENTION]!;
      for (let left = Math.min(steps - 1, STEPS_PER_TERM); left > 0; left--) {
        this.credit(mentions[mention]!, kind, weight);
        mention = mentions[mention + 1]!;
      }
      const first = records[record + FIRST_STEP]!;
      this.credit(first, kind, weight);
      this.overlaps[first * OVERLAP + INTRODUCED]! += weight;
    }
    mentions[this.mentionsEnd] = this.step;
    mentions[this.mentionsEnd + 1] = records[record + LAST_MENTION]!;
    records[record + LAST_MENTION] = this.mentionsEnd;
    this.mentionsEnd += 2;
  }

  private credit(earlier: number, kind: number, weight: number): void {
    const { overlaps } = this;
    const at = earlier * OVERLAP;
    if (overlaps[at + SHARED] === 0) this.related.push(earlier);
    overlaps[at + SHARED]! += weight;
    overlaps[at + kind]! += weight;
  }
}
