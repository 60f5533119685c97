import { sameAnswer } from '../../answers/equality';
import type { AnnotatedTrace } from '../../exit/annotated-trace';
import { Evidence } from './evidence';
import type { Finding, Label } from './finding';
import { isConstant } from './formula';
import { setUpFor, type SetUp } from './set-up';
import { pathOfReply, pathOfThinking, type SolutionPath } from './solution-path';
import { askingSentence, readTask, reveals, type Task } from './task';
import { mentions, tokenize, type Tokens } from './tokens';

export interface Stage {
  label: Label;
  question: string;
  input: string;
  /** Shown to later stages only. */
  reasoning: string | null;
  answer: string;
}

export type StageDrop =
  | 'ungrounded'
  | 'restates_given'
  | 'undefined_symbol'
  | 'reveals_own_answer'
  | 'reveals_final_answer'
  | 'duplicate';

export interface Decomposition {
  /** Two to five, or none. */
  stages: Stage[];
  dropped: StageDrop[];
}

const MAX_STAGES = 5;
/** Results worth less are used only to make up a chain. */
const GOOD_WORTH = 2.5;

interface Draft {
  finding: Finding;
  /** Its place among the path's findings. */
  order: number;
  setUp: SetUp;
  answer: Tokens;
  /** The question and what it needs. */
  asked: Tokens;
}

class ChainBuilder {
  readonly dropped: StageDrop[] = [];
  private readonly drafts: Draft[] = [];

  constructor(
    private readonly path: SolutionPath,
    private readonly task: Task,
    private readonly evidence: Evidence,
    private readonly finalAnswer: string,
  ) {}

  build(): Stage[] {
    const { findings } = this.path;
    const isFinal = findings.map(({ answer }) => this.isFinal(answer));
    const end = isFinal.lastIndexOf(true);
    // What follows the last arrival at the answer checks it; but a value can equal it by chance.
    const concludes = end >= 0 && findings.length - end <= 2;
    const ranked = findings
      .map((finding, order) => ({ finding, order }))
      .filter(({ order }) => !isFinal[order] && (!concludes || order < end))
      .sort((a, b) => b.finding.worth - a.finding.worth || b.order - a.order);
    const late: Draft[] = [];
    for (const { finding, order } of ranked) {
      const { length } = this.drafts;
      if (
        length === MAX_STAGES - 1 ||
        (finding.worth < GOOD_WORTH && length >= (finding.worth < 1.5 ? 1 : 2))
      )
        break;
      const draft = this.draft(finding, order);
      if (typeof draft === 'string') this.dropped.push(draft);
      else this.ground(draft, late);
    }
    for (const draft of late) if (this.drafts.length < 2) this.add(draft);
    if (this.drafts.length === 0) return [];
    this.drafts.sort((a, b) => a.order - b.order);
    const stages = this.drafts.map((draft, index) => this.finish(draft, index));
    return [...stages, this.conclusion(concludes ? findings[end] : undefined)];
  }

  private isFinal(answer: string): boolean {
    return (
      this.task.finals.includes(tokenize(answer)) ||
      (isConstant(answer) && !/^\d+$/.test(answer) && sameAnswer(answer, this.finalAnswer))
    );
  }

  private revealsFinal(text: Tokens): boolean {
    return this.task.finals.some((final) => reveals(text, final, this.task));
  }

  private draft(finding: Finding, order: number): Draft | StageDrop {
    const { task, path } = this;
    const answer = tokenize(finding.answer);
    const isCopied =
      finding.working === null &&
      finding.premises.length === 0 &&
      finding.label !== 'Equation Solving' &&
      !/\$/.test(finding.question.replace(/^What is the (?!value).*/, ''));
    if (
      mentions(task.tokens, tokenize(`${finding.subject} = ${finding.answer}`)) ||
      ((isCopied || answer.length > 8) && mentions(task.tokens, answer))
    )
      return 'restates_given';
    const setUp = setUpFor(finding, path.statements, task, path.phrasing);
    if (!setUp) return 'undefined_symbol';
    const asked = tokenize([finding.question, ...setUp.needed].join('\n'));
    if (reveals(asked, answer, task)) return 'reveals_own_answer';
    if (
      this.revealsFinal(asked) ||
      this.revealsFinal(tokenize(`= ${finding.answer}`)) ||
      (finding.label === 'Inference' &&
        task.finals.some((final) => final.length > 5 && mentions(answer, final)))
    )
      return 'reveals_final_answer';
    return { finding, order, setUp, answer, asked };
  }

  private ground(draft: Draft, late: Draft[]): void {
    const step = this.evidence.stepReaching(draft.finding, draft.answer);
    if (step === null) this.dropped.push('ungrounded');
    else if (step > this.evidence.lastNeeded) late.push(draft);
    else this.add(draft);
  }

  /** An earlier stage is part of every later one's input, so it must not hold a later answer. */
  private add(draft: Draft): void {
    for (const other of this.drafts) {
      const [earlier, later] = other.order < draft.order ? [other, draft] : [draft, other];
      const repeats =
        other.answer === draft.answer || other.finding.question === draft.finding.question;
      if (
        repeats ||
        reveals(earlier.asked, later.answer, this.task) ||
        reveals(tokenize(`= ${earlier.finding.answer}`), later.answer, this.task)
      ) {
        this.dropped.push(repeats ? 'duplicate' : 'reveals_own_answer');
        return;
      }
    }
    this.drafts.push(draft);
  }

  private finish({ finding, setUp }: Draft, index: number): Stage {
    const isSafe = (text: string, from: number) => {
      const tokens = tokenize(text);
      return (
        !this.revealsFinal(tokens) &&
        !this.drafts.slice(from).some(({ answer }) => reveals(tokens, answer, this.task))
      );
    };
    const { label, question, answer, working } = finding;
    const { fromTask, fromStates } = this.path.phrasing;
    const lines = [...setUp.helpful.filter((line) => isSafe(line, index)), ...setUp.needed];
    return {
      label,
      question,
      input: lines.join(' ') || (index === 0 ? fromTask : fromStates),
      reasoning: working && isSafe(working, index + 1) ? `$${working}$` : null,
      answer,
    };
  }

  /** The last stage asks for what the text last worked out, or else the task's own question. */
  private conclusion(finding: Finding | undefined): Stage {
    const { task, path } = this;
    const { phrasing } = path;
    const stage = { label: 'Conclusion' as const, reasoning: null, answer: this.finalAnswer };
    const setUp =
      finding &&
      finding.worth >= 3 &&
      finding.label !== 'Evaluation' &&
      setUpFor(finding, path.statements, task, phrasing);
    if (setUp && !this.revealsFinal(tokenize([finding.question, ...setUp.needed].join('\n')))) {
      const input = setUp.needed.join(' ') || phrasing.fromStates;
      return { ...stage, question: finding.question, input, answer: finding.answer };
    }
    const asking = askingSentence(task);
    const question = asking && !this.revealsFinal(tokenize(asking)) ? asking : phrasing.conclude;
    return { ...stage, question, input: phrasing.fromStates };
  }
}

/** Cuts a trace that ends on `answer` into stages. */
export function decompose(trace: AnnotatedTrace, answer: string): Decomposition {
  const task = readTask(trace, answer);
  const evidence = new Evidence(trace);
  const attempt = (path: SolutionPath): Decomposition => {
    const builder = new ChainBuilder(path, task, evidence, answer);
    return { stages: builder.build(), dropped: builder.dropped };
  };
  const retold = attempt(pathOfReply(trace.reply));
  if (retold.stages.length > 0) return retold;
  const thought = attempt(pathOfThinking(evidence));
  return { stages: thought.stages, dropped: [...retold.dropped, ...thought.dropped] };
}
