// Few labelled traces give a wrong answer and then correct it. These do: the steps that lead to a
// real trace's answer come first with other numbers, then an error is found, then the real steps.

import { trackAnswers } from '../../src/answers/stated-answer';
import type { LabelledTrace } from './labelled-traces';
import { pick, type Random } from './random';
import { asContext, NUMBERS, SENTENCE_END, type TrainingTrace } from './synthetic-traces';

const LONGEST_REWORK = 5;

/** In these, # stands for an answer and @ for any other number. */
const CONFLICTS = [
  'But that comes to @, which contradicts what I found.',
  "That gives @, so it doesn't match.",
  'Hmm, now there is a discrepancy.',
  "Wait, that can't be right.",
  'That makes @. But the problem says otherwise.',
  'But earlier I had #, and this is @.',
];
const ADMISSIONS = [
  'Wait, I made a mistake.',
  'Ah, here is the error.',
  'Hold on, I misread that part.',
  'Oops, I forgot something.',
  'Wait, no, that step was wrong.',
  'Hmm, so I miscalculated earlier.',
];
const WITHDRAWALS = ['', '', 'So # is incorrect.', 'My answer was wrong.'];
const RESTARTS = ['', '', '', 'Let me redo this.', 'Let me compute it again.', 'Correcting that:'];
const FALSE_ALARMS = [
  'Wait, maybe I made a mistake.',
  'Let me check whether # is wrong.',
  'Hmm, perhaps I misread something.',
];
const STATEMENTS = ['So the answer is #.', 'Therefore, the answer should be #.'];

const numbersIn = (text: string): string[] => text.match(NUMBERS) ?? [];
const sentencesOf = (text: string) => text.trim().split(SENTENCE_END);
const upTo = (limit: number, random: Random) => Math.floor((limit + 1) * random());
const joined = (...parts: string[]) => parts.filter(Boolean).join(' ');

/** A function that replaces each number that `known` lacks, always by the same other one. */
function miscalculation(known: string, random: Random): (text: string) => string {
  const values = new Map(numbersIn(known).map((number) => [number, number]));
  return (text) =>
    text.replace(NUMBERS, (number) => {
      if (!values.has(number)) values.set(number, String(Number(number) + 11 + upTo(80, random)));
      return values.get(number)!;
    });
}

function correction(trace: LabelledTrace, answer: string, random: Random): TrainingTrace[] {
  const { question, steps, labels } = trace;
  const given = numbersIn(question);
  const mark = numbersIn(answer).findLast((number) => !given.includes(number));
  const reached = steps.findIndex((text) => numbersIn(text).includes(mark ?? ''));
  if (reached < 1 || labels[reached] !== 'new') return [];
  const slip = Math.max(1, reached - upTo(LONGEST_REWORK - 1, random));
  const miscalculated = miscalculation(joined(question, ...steps.slice(0, slip)), random);
  const wrong = miscalculated(answer);
  const say = (lines: string[], value = wrong) =>
    pick(lines, random)
      .replace('@', String(100 + upTo(9000, random)))
      .replace('#', () => value);

  // Real reworking is seldom word for word, so the first attempt has only some of the sentences.
  const keptShare = random();
  // It may also lack whole steps: the insight that the error brings.
  const overlooked = upTo(Math.min(2, reached - slip), random);
  const attempt = steps.slice(slip + overlooked, reached + 1).map((text) => {
    const kept = sentencesOf(text).filter((_, index) => index === 0 || random() < keptShare);
    return miscalculated(joined(...kept));
  });
  attempt.push(joined(attempt.pop()!, say(STATEMENTS)));

  const later = steps
    .map((text, index) => ({ text, redundant: labels[index] !== 'new' }))
    .slice(reached + 1);
  const checks = later.filter(({ redundant }) => redundant).map(({ text }) => miscalculated(text));
  if (checks.length === 0) return [];
  const doubts = checks.splice(0, upTo(Math.min(4, checks.length - 1), random)).map((text) => ({
    text: random() < 0.3 ? joined(say(FALSE_ALARMS), text) : text,
    redundant: true,
  }));
  const excerpt = () => joined(...sentencesOf(pick(checks, random)).slice(0, 3));
  const admission = joined(say(ADMISSIONS), excerpt(), say(WITHDRAWALS));
  const discovery = [...(random() < 0.5 ? [joined(excerpt(), say(CONFLICTS))] : []), admission].map(
    (text) => ({ text, redundant: false }),
  );

  const rework = steps.slice(slip, reached + 1).map((text, index) => {
    const isLast = slip + index === reached;
    const differs =
      labels[slip + index] === 'new' && (index < overlooked || miscalculated(text) !== text);
    return {
      text: joined(index === 0 ? say(RESTARTS) : '', text, isLast ? say(STATEMENTS, answer) : ''),
      ...(differs && { redundant: false }),
    };
  });
  const swings = [attempt.at(-1)!, admission, rework.at(-1)!.text]
    .slice(0, upTo(3, random))
    .map((text) => ({ text, redundant: true }));

  const start = asContext([...steps.slice(0, slip), ...attempt]);
  const end = [...later.slice(0, 5), ...swings];
  return [{ question, steps: [...start, ...doubts, ...discovery, ...rework, ...end] }];
}

export function syntheticCorrections(traces: LabelledTrace[], random: Random): TrainingTrace[] {
  return traces.flatMap((trace) => {
    const answer = trace.steps.map(trackAnswers(trace.question)).findLast(Boolean);
    return answer ? correction(trace, answer, random) : [];
  });
}
