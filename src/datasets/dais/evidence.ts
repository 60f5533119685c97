import type { AnnotatedStep, AnnotatedTrace } from '../../exit/annotated-trace';
import { isFlagged } from '../../exit/thresholds';
import { answerParts, type Finding } from './finding';
import { wording } from './statements';
import { gives, tokenize, tokenList, type Tokens } from './tokens';

/** The steps of a trace that made progress, for finding where a result was reached. */
export class Evidence {
  /** The steps that are not flagged, with their numbers from 1. */
  readonly steps: { number: number; step: AnnotatedStep; tokens?: Tokens }[];
  /** The step that first reaches the final answer. */
  readonly lastNeeded: number;

  constructor({ steps, exit, first_stated }: AnnotatedTrace) {
    this.lastNeeded = first_stated?.step ?? steps.length;
    this.steps = steps
      .map((step, index) => ({ number: index + 1, step }))
      .filter(({ step }) => !isFlagged(step.redundancy, exit.thresholds));
  }

  /** The first step that gives the finding's answer while speaking of the same thing. */
  stepReaching(finding: Finding, answer: Tokens): number | null {
    const parts = answerParts(finding.answer);
    const own = new Set(tokenList(answer));
    const anchors = tokenList(tokenize(`${finding.subject} ${wording(finding.statement)}`))
      .filter((token) => !own.has(token) && /^(?:\d|\p{L}$|\p{L}{4})/u.test(token))
      .map((token) => ` ${token} `);
    // The shorter the answer, the likelier it is to turn up by chance.
    const wanted = answer.length > 8 ? 0 : answer.length > 3 ? 1 : Math.max(1, anchors.length / 4);
    const needed = Math.min(anchors.length, wanted);
    // Tokenizing costs far more than looking for digits that every spelling has.
    const digits = /\d{1,3}(?!\d)/.exec(answer.replace(/[\^_]\d+/g, ''))?.[0] ?? '';
    for (const entry of this.steps) {
      if (!entry.step.text.includes(digits)) continue;
      const tokens = (entry.tokens ??= tokenize(entry.step.text));
      if (!parts.every((part) => gives(tokens, part))) continue;
      if (anchors.filter((anchor) => tokens.includes(anchor)).length >= needed) return entry.number;
    }
    return null;
  }
}
