import { doubled, HashTable } from './hash-table';
import { Term, TERM_NAMES, type Terms } from './terms';

/** A term is traced to this many of its latest steps, which keeps a long trace linear. */
const STEPS_PER_TERM = 5;

/** The layout of a term's record. */
const enum Field {
  FirstStep,
  LastStep,
  Steps,
  LastMention,
  Size,
}

/** The layout of what the current step shares with an earlier one, as sums of term weights. */
export const enum Overlap {
  Words = Term.Word,
  Numbers = Term.Number,
  Pairs = Term.Pair,
  Results = Term.Result,
  Sentences = Term.Sentence,
  /** The terms that the earlier step was the first to use. */
  Introduced = Sentences + 1,
  Total = Introduced + 1,
  Size = Total + 1,
}

/** Rare terms weigh more. */
const RARITY = Float64Array.from({ length: 64 }, (_, steps) => 1 / Math.sqrt(Math.max(steps, 1)));

const perKind = () => new Int32Array(TERM_NAMES.length);

/** Remembers which steps of a trace used which terms. The question is step 0. */
export class Memory {
  step = -1;

  /** The current step's distinct terms by kind: all, unseen, first seen in the step before… */
  readonly distinct = perKind();
  readonly unseen = perKind();
  readonly fromPrevious = perKind();
  /** …last seen over three steps ago, and given by the question. */
  readonly revived = perKind();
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
  /** The hash of the last result; 0 without one. */
  lastResult = 0;

  /** The total weight of the current step's terms. */
  weight = 0;
  /** The earlier steps that share a term with it, and an `Overlap` for each step. */
  related: number[] = [];
  overlaps = new Float64Array(64 * Overlap.Size);
  /** The most similar of them; the current step if there is none. */
  closest = 0;
  closestSimilarity = 0;
  /** How many weighed terms each step has. */
  readonly sizes: number[] = [];

  private readonly table = new HashTable();
  private records: Int32Array = new Int32Array(2048 * Field.Size);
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
      const kind: Term = kinds[index]!;
      const record = this.table.add(hashes[index]!) * Field.Size;
      if (record === this.records.length) this.records = doubled(this.records);
      const { records } = this;
      if (records[record + Field.Steps] === 0 || records[record + Field.LastStep] !== step) {
        this.count(record, kind);
        if (kind <= Term.Sentence) {
          this.link(record, kind);
          size++;
        }
        records[record + Field.LastStep] = step;
        records[record + Field.Steps]!++;
      }
      const earlierSteps = records[record + Field.Steps]! - 1;
      const isUnseen = earlierSteps === 0 ? 1 : 0;
      if (kind === Term.Pair) {
        seenRun = isUnseen ? 0 : seenRun + 1;
        if (seenRun > this.longestSeenRun) this.longestSeenRun = seenRun;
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
      } else if (kind === Term.Number) {
        this.lastNumberSteps = earlierSteps;
      } else if (kind === Term.Result) {
        this.lastResult = hashes[index]!;
        this.lastResultSteps = earlierSteps;
        this.lastResultAge = step - records[record + Field.FirstStep]!;
      }
    }
    this.openingNovelty = (this.openingNovelty + 0.5) / (openingPairs + 1);
    this.closingNovelty = (this.closingNovelty + 0.5) / (closingPairs + 1);
    this.sizes.push(size);
    this.findClosest();
  }

  /** Like a cosine between the current step and an earlier one, from 0 to about 1. */
  similarity(earlier: number): number {
    const shared = this.overlaps[earlier * Overlap.Size + Overlap.Total]!;
    return shared / Math.sqrt((this.weight + 1) * this.sizes[earlier]!);
  }

  private findClosest(): void {
    this.closest = this.step;
    this.closestSimilarity = 0;
    for (const earlier of this.related) {
      const similarity = this.similarity(earlier);
      if (similarity <= this.closestSimilarity) continue;
      this.closest = earlier;
      this.closestSimilarity = similarity;
    }
  }

  private startStep(): void {
    this.step++;
    for (let kind = 0; kind < TERM_NAMES.length; kind++) {
      this.distinct[kind] = this.unseen[kind] = this.fromPrevious[kind] = 0;
      this.revived[kind] = this.given[kind] = 0;
    }
    this.openingNovelty = this.closingNovelty = this.weight = this.lastResult = 0;
    this.longestUnseenRun = this.longestSeenRun = 0;
    this.lastResultSteps = this.lastNumberSteps = this.lastResultAge = -1;
    if (this.step * Overlap.Size >= this.overlaps.length) {
      this.overlaps = new Float64Array(2 * this.overlaps.length);
    }
    for (const earlier of this.related) {
      const end = (earlier + 1) * Overlap.Size;
      for (let at = earlier * Overlap.Size; at < end; at++) this.overlaps[at] = 0;
    }
    this.related = [];
  }

  private count(record: number, kind: Term): void {
    const { records, step } = this;
    const steps = records[record + Field.Steps]!;
    this.distinct[kind]!++;
    if (steps === 0) {
      this.unseen[kind]!++;
      records[record + Field.FirstStep] = step;
      return;
    }
    const first = records[record + Field.FirstStep]!;
    if (first === 0) this.given[kind]!++;
    else if (first === step - 1) this.fromPrevious[kind]!++;
    if (step - records[record + Field.LastStep]! > 3) this.revived[kind]!++;
  }

  /** Credits the earlier steps that used a term, and adds the current one to them. */
  private link(record: number, kind: Term): void {
    if (this.mentionsEnd === this.mentions.length) this.mentions = doubled(this.mentions);
    const { records, mentions } = this;
    const steps = records[record + Field.Steps]!;
    const weight = RARITY[Math.min(steps, RARITY.length - 1)]!;
    this.weight += weight;
    if (steps > 0) {
      let mention = records[record + Field.LastMention]!;
      for (let left = Math.min(steps - 1, STEPS_PER_TERM); left > 0; left--) {
        this.credit(mentions[mention]!, kind, weight);
        mention = mentions[mention + 1]!;
      }
      const first = records[record + Field.FirstStep]!;
      this.credit(first, kind, weight);
      this.overlaps[first * Overlap.Size + Overlap.Introduced]! += weight;
    }
    mentions[this.mentionsEnd] = this.step;
    mentions[this.mentionsEnd + 1] = records[record + Field.LastMention]!;
    records[record + Field.LastMention] = this.mentionsEnd;
    this.mentionsEnd += 2;
  }

  private credit(earlier: number, kind: number, weight: number): void {
    const { overlaps } = this;
    const at = earlier * Overlap.Size;
    if (overlaps[at + Overlap.Total] === 0) this.related.push(earlier);
    overlaps[at + Overlap.Total]! += weight;
    overlaps[at + kind]! += weight;
  }
}
