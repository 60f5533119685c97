import { codePointLength } from './code-points';
import { CodePointCounter } from './code-points';
import { ParagraphCutter, type Paragraph } from './paragraphs';
import { classifyParagraph } from './step-kind';
import type { Step, StepKind } from './trace';
import { englishLength, isUnspaced } from './unspaced';

/** A step as it closes, with what would join it to the step before. */
export interface CutStep extends Step {
  separator: string;
}

interface Measured {
  kind: StepKind;
  length: number;
}

const SHORT_LAST_STEP = 100;

/** PUMA's segmenter, on a stream: a step closes when the next paragraph ends without joining it. */
export class Segmenter {
  private readonly paragraphs = new ParagraphCutter();
  private readonly arrived = new CodePointCounter();
  private open: { step: CutStep; length: number } | null = null;

  /** Returns the steps that this text closes. */
  push(text: string): CutStep[] {
    this.arrived.add(text);
    return this.group(this.paragraphs.push(text));
  }

  finish(): CutStep[] {
    const closed = this.group(this.paragraphs.finish());
    if (this.open) closed.push(this.open.step);
    this.open = null;
    // The end of the text is known only after its last character, and so after a probe taken there.
    for (const step of closed) step.closed_at = this.arrived.count + 1;
    return closed;
  }

  private group(paragraphs: Paragraph[]): CutStep[] {
    const closed: CutStep[] = [];
    for (const { text, separator, start, end, endedAt } of paragraphs) {
      const unspaced = isUnspaced(text);
      const { kind, numbered } = classifyParagraph(text, unspaced);
      const length = unspaced ? englishLength(text) : end - start;
      const { open } = this;
      if (open) open.step.closed_at = endedAt;

      if (
        open &&
        joins({ kind: open.step.kind, length: open.length }, { kind, length }, numbered)
      ) {
        open.step.text += separator + text;
        open.step.end = end;
        open.length += separator.length + length;
      } else {
        if (open) closed.push(open.step);
        this.open = { step: { text, kind, start, end, closed_at: endedAt, separator }, length };
      }
    }
    return closed;
  }
}

function joins(step: Measured, next: Measured, numbered: boolean): boolean {
  const total = step.length + next.length;
  if (numbered && step.length >= 200) return false;
  if (step.kind === next.kind) {
    if (step.kind === 'doubt' || step.kind === 'verify') return total <= 1200;
    if (step.kind === 'calculate') return step.length < 200 && total <= 1000;
    return step.length < 300;
  }
  const moves = (from: StepKind, to: StepKind) => step.kind === from && next.kind === to;
  if (moves('setup', 'calculate') || moves('calculate', 'verify')) return total <= 1000;
  if (
    moves('doubt', 'calculate') ||
    moves('verify', 'conclude') ||
    moves('calculate', 'doubt') ||
    moves('setup', 'doubt')
  ) {
    return step.length < 100;
  }
  if (step.length < 120) return true;
  return next.length < 80 && !numbered && total <= 1000;
}

/** The steps of a finished text as they closed, before a short last one is merged. */
export function cutSteps(reasoning: string): CutStep[] {
  const segmenter = new Segmenter();
  return segmenter.push(reasoning).concat(segmenter.finish());
}

/**
 * Joins a short last step to the one before, for showing. The earlier step keeps its other fields,
 * `closed_at` and any score among them, so that no decision changes.
 */
export function mergeShortLastStep<T extends CutStep>(steps: T[]): T[] {
  const [before, last] = steps.slice(-2);
  if (!before || !last || englishLength(last.text) >= SHORT_LAST_STEP) return steps;
  const text = before.text + last.separator + last.text;
  return [...steps.slice(0, -2), { ...before, text, end: last.end }];
}

export function segment(reasoning: string): Step[] {
  return mergeShortLastStep(cutSteps(reasoning));
}

/** Finds steps that were cut elsewhere in their text; null if they are not all there, in order. */
export function locateSteps(reasoning: string, texts: string[]): Step[] | null {
  const steps: Step[] = [];
  let index = 0;
  let offset = 0;
  const advanceTo = (target: number) => {
    offset += codePointLength(reasoning.slice(index, target));
    index = target;
    return offset;
  };
  for (const text of texts) {
    let start: number | undefined;
    // Line by line, because segmenters rewrite the white space between paragraphs.
    for (const line of text.split('\n').map((part) => part.trim())) {
      if (!line) continue;
      const found = reasoning.indexOf(line, index);
      if (found < 0) return null;
      start ??= advanceTo(found);
      advanceTo(found + line.length);
    }
    const { kind } = classifyParagraph(text, isUnspaced(text));
    steps.push({ text, kind, start: start ?? offset, end: offset, closed_at: offset });
  }
  return steps;
}
