import { cueBit } from './cues';
import type { Memory } from './memory';
import { Term, type Terms } from './terms';

const FAULT = cueBit('fault');
const CONFLICT = cueBit('conflict');
const AGREEMENT = cueBit('agreement');
/** How much of its strength a setback keeps from one step to the next. */
const FADING = 0.8;
/** A conflict often turns out to be none, so it counts for less than an admitted error. */
const CONFLICT_STRENGTH = 0.5;

/** Follows a trace through a correction: an error is found, the work redone, the answer changed. */
export class Revision {
  /** Whether the current step admits an error, and whether it finds that two things disagree. */
  admits = false;
  conflicts = false;
  /** From 0 to 1: how much an earlier setback still leaves the answer in doubt. */
  doubt = 0;
  /** The current step's own setback, times the share of its word pairs that are new. */
  discovery = 0;
  /** The doubt, times the new numbers and results of the current step. */
  rework = 0;
  private nextDoubt = 0;

  constructor(private readonly memory: Memory) {}

  /** Call once the memory has read the step. */
  read({ assertedCues, closingCues }: Terms, stated: string | null): void {
    const { unseen, distinct } = this.memory;
    this.admits = (assertedCues & FAULT) !== 0 || stated === '';
    this.conflicts = (assertedCues & CONFLICT) !== 0;
    const setback = this.admits ? 1 : Number(this.conflicts) * CONFLICT_STRENGTH;
    this.doubt = this.nextDoubt;
    this.discovery = (setback * unseen[Term.Pair]!) / (distinct[Term.Pair]! + 1);
    this.rework =
      Math.max(this.doubt, setback) * Math.min(3, unseen[Term.Number]! + unseen[Term.Result]!);
    const isSettled = Boolean(stated) || (setback === 0 && (closingCues & AGREEMENT) !== 0);
    this.nextDoubt = isSettled ? 0 : Math.max(setback, FADING * this.doubt);
  }
}
