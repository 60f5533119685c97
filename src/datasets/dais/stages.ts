import { sameAnswer } from '../../answers/equality';
import type { AnnotatedTrace } from '../../exit/annotated-trace';
import { endingOf, feeds, inputsOf, type Ending } from './ending';
import { Evidence } from './evidence';
import type { Finding, Label } from './finding';
import { familyOf, isConstant, isName, symbolsOf } from './formula';
import { explanation, setUpFor, type SetUp } from './set-up';
import { pathOfReply, pathOfThinking, type SolutionPath } from './solution-path';
import { askingSentence, readTask, reveals, revealsFinal, type Task } from './task';
import { mentions, numbersIn, tokenize, type Tokens } from './tokens';

export interface Stage {
  label: Label;
  question: string;
  /** Empty when the question says it all. */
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
  | 'unexplained'
  | 'reveals_own_answer'
  | 'reveals_final_answer'
  | 'duplicate';

interface Decomposition {
  /** Two to five, or none. */
  stages: Stage[];
  dropped: StageDrop[];
  reachesAnswer: boolean;
}

const MAX_STAGES = 5;
/** Results that rank lower are used only to make up a chain. */
const GOOD_WORTH = 2.5;
/** What a result gains by going straight into the last calculation. It falls off with distance. */
const LEAD_WORTH = 2;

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
  if (!mentions(task.tokens, answer) && !task.spelled.includes(value)) return false;
  if (answer.length > 3 || mentions(task.tokens, tokenize(`${subject} = ${value}`))) return true;
  const computed =
    working !== null ||
    /Solving|Evaluation|Modular/.test(label) ||
    statement.formulas.some(({ text }) => text.endsWith(`= ${value}`) && isConstant(text));
  return !computed;
}

class ChainBuilder {
  readonly dropped: StageDrop[] = [];
  private drafts: Draft[] = [];
  private readonly ending: Ending;

  constructor(
    private readonly path: SolutionPath,
    private readonly task: Task,
    private readonly evidence: Evidence,
  ) {
    this.ending = endingOf(path, task);
  }

  build(): Stage[] {
    const { findings, distances } = this.ending;
    const rank = (finding: Finding) =>
      finding.worth + LEAD_WORTH / (distances.get(finding) ?? Infinity);
    const ranked = findings
      .map((finding, order) => ({ finding, order }))
      .filter(({ finding }) => this.isWorthDoing(finding))
      .sort((a, b) => rank(b.finding) - rank(a.finding) || b.order - a.order);
    const [late, flagged]: [Draft[], Draft[]] = [[], []];
    for (const { finding, order } of ranked) {
      const { length } = this.drafts;
      if (length === MAX_STAGES - 1 || (length >= 2 && rank(finding) < GOOD_WORTH)) break;
      const draft = this.draft(finding, order);
      if (typeof draft === 'string') this.dropped.push(draft);
      else this.ground(draft, late, flagged);
    }
    for (const draft of late) if (this.drafts.length < 2) this.add(draft);
    this.dropUnexplained();
    if (this.drafts.length > 0) this.dropped.push(...flagged.map(() => 'ungrounded' as const));
    else for (const draft of flagged.slice(0, MAX_STAGES - 1)) this.add(draft);
    this.dropUnexplained();
    if (this.drafts.length === 0) return [];
    return [...this.drafts.map((draft, index) => this.finish(draft, index)), this.conclusion()];
  }

  /** A slight result must be on the way to the answer. A sum without a name must also be some work. */
  private isWorthDoing(finding: Finding): boolean {
    const { label, subject, answer, worth } = finding;
    const leads = this.ending.distances.has(finding);
    if (label !== 'Evaluation') return leads || worth >= 2;
    if (mentions(this.task.tokens, tokenize(subject))) return true;
    if (worth < 2 && answer.length < 2) return false;
    return leads || (worth >= 2 && this.knownShare(subject, []) === 1);
  }

  /** The share of a formula's numbers that the task and these stages supply. 0, 1 and 2 are free. */
  private knownShare(formula: string, stages: Draft[]): number {
    const known = `${this.task.tokens}${this.task.spelled.join(' ')} ${stages.map(({ answer }) => answer).join('')}`;
    const numbers = numbersIn(formula).filter((number) => !/^[012]$/.test(number));
    return numbers.length === 0
      ? 1
      : numbers.filter((number) => known.includes(` ${number} `)).length / numbers.length;
  }

  /** Puts the stages in order, less those that start from a formula out of nowhere. */
  private dropUnexplained(): void {
    const kept: Draft[] = [];
    this.drafts.sort((a, b) => a.order - b.order);
    for (const [index, draft] of this.drafts.entries()) {
      const { finding, setUp } = draft;
      const isExplained =
        !finding.start ||
        this.knownShare(finding.start, kept) >= (finding.start.includes('=') ? 0.5 : 1) ||
        (setUp.origin !== null && this.isSafe(setUp.origin, index)) ||
        (finding.label !== 'Evaluation' &&
          kept.some((earlier) => feeds(earlier.finding, inputsOf(finding), this.task)));
      if (isExplained) kept.push(draft);
      else this.dropped.push('unexplained');
    }
    this.drafts = kept;
  }

  private draft(finding: Finding, order: number): Draft | StageDrop {
    const { task, path } = this;
    const answer = tokenize(finding.answer);
    if (restatesTask(finding, answer, task)) return 'restates_given';
    if (!path.isUsed(finding, this.ending.distances.has(finding))) return 'dead_end';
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
    const plugged = [`(${task.answer})`, `^${task.answer}$`, `^{${task.answer}}$`];
    if (finding.label === 'Evaluation' && plugged.some((form) => finding.question.includes(form)))
      return 'reveals_final_answer';
    if (reveals(asked, answer, task)) return 'reveals_own_answer';
    if (
      revealsFinal(asked, task) ||
      revealsFinal(tokenize(`= ${finding.answer}`), task) ||
      (finding.label === 'Inference' &&
        task.finals.some((final) => final.length > 5 && mentions(answer, final)))
    )
      return 'reveals_final_answer';
    return { finding, order, setUp, answer, asked };
  }

  private ground(draft: Draft, late: Draft[], flagged: Draft[]): void {
    const { evidence } = this;
    const step = evidence.stepReaching(draft.finding, draft.answer, false);
    if (step !== null) return step > evidence.lastNeeded ? void late.push(draft) : this.add(draft);
    // The answer is worked out from this result, so a flag on its step may be the detector's slip.
    const isNeeded =
      this.ending.distances.get(draft.finding) === 1 &&
      (evidence.stepReaching(draft.finding, draft.answer, true) ?? Infinity) <= evidence.lastNeeded;
    if (isNeeded) flagged.push(draft);
    else this.dropped.push('ungrounded');
  }

  /** An earlier stage is part of every later one's input, so it must not hold a later answer. */
  private add(draft: Draft): void {
    for (const other of this.drafts) {
      const [earlier, later] = other.order < draft.order ? [other, draft] : [draft, other];
      const repeats =
        other.answer === draft.answer ||
        (other.finding.start ?? other.finding.question) ===
          (draft.finding.start ?? draft.finding.question);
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
  private input(index: number, setUp: Partial<SetUp>, used: Draft[]): string {
    const { helpful = [], needed = [], origin, method } = setUp;
    const safe = (lines: (string | null | undefined)[]) =>
      lines.filter((line) => line && this.isSafe(line, index));
    const { question = '', start } = this.drafts[index]?.finding ?? {};
    const facts = used
      .map(({ finding }) => finding.fact)
      .filter((fact) => !`${question}${needed.join()}`.includes(fact.slice(0, -1)));
    const [told] = safe([origin]);
    const rest = needed.filter(
      (line) =>
        !(told?.includes(`$${start}$`) && line === this.path.phrasing.premises(`$${start}$`)),
    );
    return [...new Set([...safe(helpful), ...rest, ...safe(facts), told ?? safe([method])[0]])]
      .join(' ')
      .trim();
  }

  /** Whether the text keeps the final answer, and those of the stages from `index` on, unsaid. */
  private isSafe(text: string, index: number): boolean {
    const tokens = tokenize(text);
    const later = this.drafts.slice(index);
    return (
      !revealsFinal(tokens, this.task) &&
      !later.some(({ answer }) => reveals(tokens, answer, this.task))
    );
  }

  /** The stages before `index` whose results go into a finding. */
  private usedBy(finding: Finding, index: number): Draft[] {
    const inputs = inputsOf(finding);
    return this.drafts.slice(0, index).filter((draft) => feeds(draft.finding, inputs, this.task));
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

  /** The last stage asks for the text's last calculation, or else the task's own question. */
  private conclusion(): Stage {
    const { task, path, drafts } = this;
    const { phrasing, statements } = path;
    const { finding, sum, statement, distances } = this.ending;
    const spent = drafts.flatMap((draft, index) => this.usedBy(draft.finding, index));
    const direct = drafts.filter((draft) => distances.get(draft.finding) === 1);
    const loose = drafts.filter((draft) => direct.includes(draft) || !spent.includes(draft));
    const stage = (question: string, setUp: Partial<SetUp>): Stage => ({
      label: 'Conclusion',
      question,
      input: this.input(drafts.length, setUp, loose),
      reasoning: null,
      answer: task.answer,
    });
    const asking = askingSentence(task) ?? phrasing.conclude;
    // A choice's letter, or a percentage, does not answer a question about its value.
    const isDirect =
      finding && finding.label !== 'Evaluation' && sameAnswer(finding.answer, task.answer);
    const setUp = isDirect && setUpFor(finding, statements, task, phrasing);
    const canAsk =
      setUp && !revealsFinal(tokenize([finding.question, ...setUp.needed].join('\n')), task);
    // The student can put a calculation together from results that it has; else it is handed over.
    const share = sum !== undefined && direct.length > 0 ? this.knownShare(sum, drafts) : 0;
    const handsOver = sum !== undefined && share >= 0.5 && sameAnswer(sum, task.answer);
    if (canAsk && (finding.start || share === 1))
      return stage(/^What is the \w+\?$/.test(finding.question) ? asking : finding.question, setUp);
    const isKnown = (symbol: string) => task.symbols.has(familyOf(symbol));
    if (handsOver) {
      const { subject = '' } = finding ?? {};
      const isTasks =
        isName(subject) && !subject.includes('\\text') && symbolsOf(subject).every(isKnown);
      const name = /^the [^$]*$/.test(subject)
        ? subject
        : isTasks && !subject.startsWith('the ')
          ? `$${subject}$`
          : phrasing.taskAnswer;
      return stage(phrasing.evaluateFor(sum, name), {});
    }
    // The argument between the last result and the answer shortens the jump.
    const bridge = statements
      .slice(drafts.at(-1)!.finding.statement.index + 1, statement?.index)
      .filter(path.counts)
      .flatMap((each) => explanation(each, isKnown) ?? [])
      .findLast((line) => this.knownShare(line, drafts) < 1 && this.isSafe(line, drafts.length));
    return stage(asking, {
      origin: share >= 0.5 ? phrasing.premises(`$${sum}$`) : bridge,
    });
  }
}

/** Cuts a trace that ends on `answer` into stages. */
export function decompose(trace: AnnotatedTrace, answer: string): Decomposition {
  const task = readTask(trace, answer);
  const evidence = new Evidence(trace);
  const dropped: StageDrop[] = [];
  if (!evidence.reachesAnswer(task.finals)) return { stages: [], dropped, reachesAnswer: false };
  const attempt = (path: SolutionPath): Stage[] => {
    const builder = new ChainBuilder(path, task, evidence);
    const stages = builder.build();
    dropped.push(...builder.dropped);
    return stages;
  };
  // The reply comes after any cut.
  const reply = trace.annotations?.cut === undefined ? trace.reply : '';
  const retold = attempt(pathOfReply(reply, task));
  const stages = retold.length > 0 ? retold : attempt(pathOfThinking(evidence, reply, task));
  return { stages, dropped, reachesAnswer: true };
}
