import type { AnnotatedTrace } from '../../exit/annotated-trace';
import { isRedundant } from '../../exit/thresholds';
import { indexAfterCodePoints } from '../../trace/code-points';
import { answerParts, type Finding } from './finding';
import { wording } from './statements';
import { gives, tokenize, tokenList, type Tokens } from './tokens';

interface Witness {
  /** From 1. */
  number: number;
  text: string;
  /** By the detector. A step that the user calls redundant is no witness at all. */
  flagged: boolean;
  tokens?: Tokens;
}

/** The steps that a result may be grounded in: those before the user's cut, less the user's repeats. */
export class Evidence {
  readonly steps: Witness[];
  /** The step that first reaches the final answer. */
  readonly lastNeeded: number;
  /** Whether a step before that one states another answer. */
  readonly changesItsMind: boolean;

  constructor(private readonly trace: AnnotatedTrace) {
    const { steps, exit, first_stated, annotations, answers } = trace;
    const cut = annotations?.cut ?? Infinity;
    this.lastNeeded = first_stated?.step ?? steps.length;
    this.changesItsMind = steps
      .slice(0, this.lastNeeded - 1)
      .some(({ stated }) => answers.some(({ text, final }) => text === stated && !final));
    this.steps = steps.flatMap((step, index) => {
      const flagged = isRedundant(step, exit.thresholds);
      if (step.start >= cut || (flagged && step.label)) return [];
      const text =
        step.end > cut
          ? step.text.slice(0, indexAfterCodePoints(step.text, cut - step.start))
          : step.text;
      return { number: index + 1, text, flagged };
    });
  }

  /** The first arrival at the answer is progress, whatever the detector makes of its step. */
  reachesAnswer(finals: Tokens[]): boolean {
    const { steps, first_stated } = this.trace;
    return (
      this.steps.some(
        ({ number, text }) => number === first_stated?.step && text === steps[number - 1]?.text,
      ) ||
      this.steps.some((step) =>
        finals.some((final) => gives((step.tokens ??= tokenize(step.text)), final)),
      )
    );
  }

  /** The first step, flagged or not, that gives the finding's answer while speaking of the same thing. */
  stepReaching(finding: Finding, answer: Tokens, flagged: boolean): number | null {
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
      if (entry.flagged !== flagged || !entry.text.includes(digits)) continue;
      const tokens = (entry.tokens ??= tokenize(entry.text));
      if (!parts.every((part) => gives(tokens, part))) continue;
      if (anchors.filter((anchor) => tokens.includes(anchor)).length >= needed) return entry.number;
    }
    return null;
  }
}
