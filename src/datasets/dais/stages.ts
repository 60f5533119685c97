import { sameAnswer } from '../../answers/equality';
import type { AnnotatedTrace } from '../../exit/annotated-trace';
import { Evidence } from './evidence';
import type { Finding, Label } from './finding';
import { isConstant } from './formula';
import { setUpFor, type SetUp } from './set-up';
import { pathOfReply, pathOfThinking, type SolutionPath } from './solution-path';
import { wording } from './statements';
import { askingSentence, readTask, reveals, type Task } from './task';
import { mentions, numbersIn, tokenize, tokenList, type Tokens } from './tokens';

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
  | 'dead_end'
  | 'undefined_symbol'
  | 'reveals_own_answer'
  | 'reveals_final_answer'
  | 'duplicate';

interface Decomposition {
  /** Two to five, or none. */
  stages: Stage[];
  dropped: StageDrop[];
}

const MAX_STAGES = 5;
/** Results worth less are used only to make up a chain. */
const GOOD_WORTH = 2.5;
/** A result worth less is a stage only if it is a part of the task's own expression. */
const SLIGHT_WORTH = 1.5;

interface Draft {
  finding: Finding;
  /** Its place among the path's findings. */
  order: number;
  setUp: SetUp;
  answer: Tokens;
  /** The question and what it needs. */
  asked: Tokens;
}

/** A value from the task is a result only where the text visibly computes it. */
function restatesTask(
  { subject, answer: value, working, label, statement }: Finding,
  answer: Tokens,
  task: Task,
): boolean {
  if (!mentions(task.tokens, answer)) return false;
  if (answer.length > 3 || mentions(task.tokens, tokenize(`${subject} = ${value}`))) return true;
  const computed =
    working !== null ||
    /Solving|Evaluation|Modular/.test(label) ||
    statement.formulas.some(({ text }) => text.endsWith(`= ${value}`) && isConstant(text));
  return !computed;
}

/** Whether a finding's subject is put in the task's own terms, and so is plain without the text. */
function speaksOfTask({ subject }: Finding, task: Task): boolean {
  const terms = tokenList(tokenize(subject)).filter(
    (term) => !/^(?:the|of|total|value|number)$/.test(term),
  );
  return terms.every((term) => task.tokens.includes(` ${term} `));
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
      .filter(({ finding }) => finding.worth >= SLIGHT_WORTH || this.isTasksOwn(finding))
      .sort((a, b) => b.finding.worth - a.finding.worth || b.order - a.order);
    const late: Draft[] = [];
    for (const { finding, order } of ranked) {
      const { length } = this.drafts;
      const isMakeweight =
        finding.worth < GOOD_WORTH &&
        (length >= 2 ||
          (finding.worth < 2 && this.drafts.some((draft) => draft.finding.worth >= GOOD_WORTH)));
      if (length === MAX_STAGES - 1 || isMakeweight) break;
      const draft = this.draft(finding, order);
      if (typeof draft === 'string') this.dropped.push(draft);
      else this.ground(draft, late);
    }
    for (const draft of late) if (this.drafts.length < 2) this.add(draft);
    // A sum without a name means something alone only when it is the task's own, or ends the working.
    const isStray = ({ finding, answer }: Draft) =>
      finding.label === 'Evaluation' &&
      !this.isTasksOwn(finding) &&
      !(concludes && mentions(tokenize(wording(findings[end]!.statement)), answer));
    if (this.drafts.every(isStray) && this.drafts.length < 2) return [];
    this.drafts.sort((a, b) => a.order - b.order);
    const stages = this.drafts.map((draft, index) => this.finish(draft, index));
    return [...stages, this.conclusion(concludes ? findings[end] : undefined)];
  }

  /** Whether a calculation takes all its numbers from the task. */
  private isTasksOwn({ subject }: Finding): boolean {
    const numbers = numbersIn(subject);
    return (
      numbers.some((number) => !/^[01]$/.test(number)) &&
      numbers.every((number) => this.task.tokens.includes(` ${number} `))
    );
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
    if (restatesTask(finding, answer, task)) return 'restates_given';
    if (!path.isUsed(finding)) return 'dead_end';
    // To name "the most likely cause" when the task asks for it is to answer in other words.
    if (
      finding.label === 'Inference' &&
      mentions(tokenize(askingSentence(task) ?? ''), tokenize(finding.subject))
    )
      return 'reveals_final_answer';
    const setUp = setUpFor(finding, path.statements, task, path.phrasing);
    if (!setUp) return 'undefined_symbol';
    const asked = tokenize([finding.question, ...setUp.needed].join('\n'));
    // Putting the final answer into a formula is a check of it.
    const plugged = [`(${this.finalAnswer})`, `^${this.finalAnswer}$`, `^{${this.finalAnswer}}$`];
    if (finding.label === 'Evaluation' && plugged.some((form) => finding.question.includes(form)))
      return 'reveals_final_answer';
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

  /** The set-up and the earlier results for the stage at `index`, less whatever would leak. */
  private input(index: number, setUp: SetUp | null, used: Draft[]): string {
    const { fromTask, fromStates } = this.path.phrasing;
    const safe = (lines: string[]) => lines.filter((line) => this.isSafe(line, index));
    const facts = used
      .map(({ finding }) => finding.fact)
      .filter((fact) => !setUp?.needed.some((line) => line.endsWith(fact)));
    const lines = [
      ...safe(setUp?.helpful ?? []),
      ...(setUp?.needed ?? []),
      ...safe(facts),
      ...safe(setUp?.method ? [setUp.method] : []),
    ];
    return [...new Set(lines)].join(' ') || (index === 0 ? fromTask : fromStates);
  }

  /** Whether the text keeps the final answer, and those of the stages from `index` on, unsaid. */
  private isSafe(text: string, index: number): boolean {
    const tokens = tokenize(text);
    const later = this.drafts.slice(index);
    return (
      !this.revealsFinal(tokens) && !later.some(({ answer }) => reveals(tokens, answer, this.task))
    );
  }

  /** The stages before `index` whose results go into a finding. */
  private usedBy(finding: Finding, index: number): Draft[] {
    const text = tokenize(`${finding.question} ${finding.working ?? wording(finding.statement)}`);
    // A small number that the task holds too may have come from there.
    return this.drafts
      .slice(0, index)
      .filter(
        ({ answer, finding: { subject } }) =>
          mentions(text, tokenize(subject)) ||
          (mentions(text, answer) && !mentions(this.task.tokens, answer)),
      );
  }

  private finish({ finding, setUp }: Draft, index: number): Stage {
    const { label, question, answer, working } = finding;
    return {
      label,
      question,
      input: this.input(index, setUp, this.usedBy(finding, index)),
      reasoning: working && this.isSafe(working, index + 1) ? `$${working}$` : null,
      answer,
    };
  }

  /** The last stage asks for what the text last worked out, or else the task's own question. */
  private conclusion(finding: Finding | undefined): Stage {
    const { task, path, drafts } = this;
    const { phrasing } = path;
    const stage = { label: 'Conclusion' as const, reasoning: null, answer: this.finalAnswer };
    const spent = drafts.flatMap((draft, index) => this.usedBy(draft.finding, index));
    const direct = finding ? this.usedBy(finding, drafts.length) : [];
    const used = drafts.filter((draft) => direct.includes(draft) || !spent.includes(draft));
    const setUp =
      finding &&
      finding.worth >= 3 &&
      finding.label !== 'Evaluation' &&
      // A choice's letter does not answer a question about its value.
      sameAnswer(finding.answer, this.finalAnswer) &&
      (finding.label === 'Equation Solving' || speaksOfTask(finding, task)) &&
      setUpFor(finding, path.statements, task, phrasing);
    if (setUp && !this.revealsFinal(tokenize([finding.question, ...setUp.needed].join('\n')))) {
      return {
        ...stage,
        question: finding.question,
        input: this.input(drafts.length, setUp, used),
      };
    }
    const asking = askingSentence(task);
    const question = asking ?? phrasing.conclude;
    return { ...stage, question, input: this.input(drafts.length, null, used) };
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
  const thought = attempt(pathOfThinking(evidence, trace.reply));
  return { stages: thought.stages, dropped: [...retold.dropped, ...thought.dropped] };
}
