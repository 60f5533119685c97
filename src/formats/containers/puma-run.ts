import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Problem } from '../problem';
import { recordOf, type Split } from './container';
import { ByQuestion, parseElement, type Fields } from './puma-join';

/** Each holds all that the next does. */
const TRACE_FILES = ['filtered_steps.json', 'steps.json', 'answers.json'];
const [TRIALS, DECISIONS, REGENERATED] = [
  'trial_answers.json',
  'final_candidates.json',
  'prefixed_answers.json',
];

/** `answers.json` alone could be anyone's. */
export function isPumaRun(names: string[]): boolean {
  const found = [...TRACE_FILES, TRIALS, DECISIONS, REGENERATED].filter((name) =>
    names.includes(name),
  );
  return found.length > 1 && TRACE_FILES.some((name) => found.includes(name));
}

/** The folder that PUMA's pipeline writes, joined into one flat record for each trace. */
export const pumaRun = {
  name: 'PUMA run',

  async *split(
    folder: string,
    read: (path: string) => AsyncGenerator<Split>,
  ): AsyncGenerator<Split> {
    const names = await readdir(folder);
    const main = TRACE_FILES.find((name) => names.includes(name));
    if (!main || !isPumaRun(names)) throw new Error('it is a folder, not a file of traces');
    const problems: Problem[] = [];
    const open = (name: string, keep: (element: Fields) => Fields) =>
      new ByQuestion(
        name,
        names.includes(name) ? read(join(folder, name)) : undefined,
        keep,
        problems,
      );
    const sides = [
      open(TRIALS, trialOf),
      open(DECISIONS, (decision) => asPumas(decision, 'stopped_len stop_reason stop_confidence')),
      open(REGENERATED, (answer) => asPumas(answer, 'model_response final_answer total_tokens')),
    ] as const;

    try {
      let number = 0;
      for await (const split of read(join(folder, main))) {
        const trace = parseElement(main, split, problems);
        number++;
        const trials = await sides[0].take(number);
        const outcomes = [...(await sides[1].take(number)), ...(await sides[2].take(number))];
        yield* problems.splice(0).map((problem) => ({ problem }));
        if (trace && 'json' in split)
          yield recordOf(flatten(number, trace, trials, outcomes), number, split.progress);
      }
      for (const side of sides) await side.finish(number);
      yield* problems.map((problem) => ({ problem }));
    } finally {
      for (const side of sides) await side.close();
    }
  },
};

function flatten(number: number, trace: Fields, trials: Fields[], outcomes: Fields[]): Fields {
  const {
    raw_response,
    ground_truth_answer,
    reasoning_steps,
    step_similarities,
    should_generate_trial,
    forced_stop_step,
    ...rest
  } = trace;
  const probes = trials
    .filter((trial) => 'answer' in trial)
    .sort((a, b) => Number(a.step) - Number(b.step));
  return {
    id: number,
    ...rest,
    response: raw_response,
    gold: ground_truth_answer,
    steps: reasoning_steps,
    probes,
    puma_similarities: step_similarities,
    puma_candidates: should_generate_trial,
    puma_forced_stop_step: forced_stop_step,
    ...Object.fromEntries(outcomes.flatMap(Object.entries<unknown>)),
  };
}

/** Empty for a step that was not probed. */
function trialOf(trial: Fields): Fields {
  if (trial.skipped || trial.success === false) return {};
  const { confidence } = trial;
  return {
    step: trial.stopped_len,
    answer: trial.final_answer ?? '',
    // Rounding can leave a certain answer a hair above 1.
    confidence:
      typeof confidence === 'number' && confidence < 1.001 ? Math.min(confidence, 1) : confidence,
    token_position: trial.count_reasoning_tokens,
    model_response: trial.model_response,
    count_generated_tokens: trial.count_generated_tokens,
    count_answer_tokens: trial.count_answer_tokens,
  };
}

function asPumas(element: Fields, keys: string): Fields {
  return Object.fromEntries(keys.split(' ').map((key) => [`puma_${key}`, element[key]]));
}
