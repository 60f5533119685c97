const WORK = [
  'We need the total cost of the trip. First, the train: 4 tickets at 23 euros each. So the train costs 4 * 23 = 92 euros.',
  'Next, the hotel. Two rooms for 3 nights at 55 euros a night. So the hotel costs 2 * 3 * 55 = 330 euros.',
  'Now the museum. There are 4 entries at 12 euros each. So the museum costs 4 * 12 = 48 euros.',
  'Adding the three parts, the total is 92 + 330 + 48 = 470. So the answer is 470.',
];
const RECHECKS = [
  'Wait, let me check the train again: 4 * 23 = 92 euros. Yes, that is right.',
  'Let me double-check the hotel: 2 * 3 * 55 = 330 euros. Yes, the same as before.',
  'Wait, let me verify the total again: 92 + 330 + 48 = 470. So the answer is 470.',
];

/** A right answer at step 4, then twelve steps that only recheck it. Its probes are made up. */
export function tripTrace(id: string) {
  const steps = [...WORK, ...RECHECKS, ...RECHECKS, ...RECHECKS, ...RECHECKS];
  return {
    id,
    question:
      'Four friends buy train tickets at 23 euros each, two hotel rooms for 3 nights at 55 euros a night, and museum entries at 12 euros each. What does the trip cost?',
    gold: '470',
    steps,
    reply: 'The trip costs \\boxed{470} euros.',
    probes: steps.map((_, index) => ({
      step: index + 1,
      ...(index < 3 ? { answer: '92', confidence: 0.4 } : { answer: '470', confidence: 0.99 }),
    })),
  };
}

/** The same thinking as a model writes it, with no probes. */
export const TRIP_TEXT = `<think>\n${[...WORK, ...RECHECKS].join('\n\n')}\n</think>\nThe trip costs \\boxed{470} euros.`;

export function jsonLines(...records: unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function parseJsonLines(text: string): Record<string, unknown>[] {
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
