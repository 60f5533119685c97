import { sameAnswer } from '../../answers/equality';
import { excerpt } from '../../trace/code-points';
import { textOf } from './field';
import { findGold } from './gold';
import type { RecordView } from './record-view';
import { readPrompt } from './turns';

export interface GoldAnswers {
  byId: Map<string, { answer: string; question?: string }>;
  /** Null for a wording that questions with different ids and answers share. */
  byQuestion: Map<string, string | null>;
}

const QUESTION_LABEL = /(?:^|\n)(?:question|problem|q|问题|题目)[:：]/i;

/** Collects the records of a file of gold answers. */
export class GoldCollector {
  readonly answers: GoldAnswers = { byId: new Map(), byQuestion: new Map() };
  private readonly unidentified = new Set<string>();

  get isEmpty(): boolean {
    return this.answers.byId.size + this.answers.byQuestion.size === 0;
  }

  /** False if the record has no answer, or nothing to join it by. Throws if it contradicts one. */
  add(view: RecordView): boolean {
    const answer = textOf(findGold(view, () => false));
    const [question] = questionsOf(view);
    const id = textOf(view.id.field);
    if (answer === undefined || (id ?? question) === undefined) return false;
    if (id !== undefined) this.addById(id, answer, question);
    if (question === undefined) return true;

    const known = this.answers.byQuestion.get(question);
    if (id === undefined) this.unidentified.add(question);
    if (known === undefined) this.answers.byQuestion.set(question, answer);
    else if (known === null || !agree(known, answer)) {
      if (this.unidentified.has(question))
        throw conflict(`the question "${excerpt(question, 60)}"`, known, answer);
      this.answers.byQuestion.set(question, null);
    }
    return true;
  }

  addById(id: string, answer: string, question?: string): void {
    const known = this.answers.byId.get(plainId(id));
    if (known && !agree(known.answer, answer))
      throw conflict(`the id "${id}"`, known.answer, answer);
    this.answers.byId.set(plainId(id), known ?? { answer, question });
  }
}

/** The answer for a trace, by any id of its record, else by its question. */
export function joinGold(
  { byId, byQuestion }: GoldAnswers,
  view: RecordView,
  question: string,
): string | undefined {
  const wordings = [question, question.split(QUESTION_LABEL).at(-1) ?? ''].map(plain);
  const questions = [...wordings, ...questionsOf(view)].filter(Boolean);
  const records = view.scope.within ? [view, view.scope.within.parent] : [view];
  for (const field of records.flatMap((record) => record.named('id'))) {
    const known = byId.get(plainId(textOf(field) ?? ''));
    const asked = known?.question;
    // Sets number their questions alike, so an id alone does not outweigh another question.
    const agrees =
      !asked ||
      questions.length === 0 ||
      questions.some((own) => own.includes(asked) || asked.includes(own));
    if (known && agrees) return known.answer;
  }
  return questions.map((own) => byQuestion.get(own)).find(Boolean) ?? undefined;
}

function questionsOf(view: RecordView): string[] {
  const questions = view.named('question').map((field) => textOf(readPrompt(field).question) ?? '');
  return questions.map(plain).filter(Boolean);
}

/** A table may have saved the id 7 as 7.0. */
function plainId(id: string): string {
  return id.trim().replace(/^(\d+)\.0$/, '$1');
}

function plain(question: string): string {
  return question.normalize('NFC').replace(/\s+/g, ' ').trim();
}

function agree(a: string, b: string): boolean {
  return a === b || sameAnswer(a, b);
}

function conflict(key: string, known: string | null, answer: string): Error {
  const both = [known ?? [], answer].flat().map((text) => `"${excerpt(text, 40)}"`);
  return new Error(`${key} has different gold answers: ${both.join(' and ')}`);
}
