import { usualFields } from '../record/field-names';
import { goldIn } from '../record/gold';
import { readPrompt } from '../record/turns';
import type { Shape } from './shape';

/** A line of lm-evaluation-harness's `--log_samples`. */
export const lmEval: Shape = {
  name: 'lm-eval sample',
  read({ record }) {
    const requests = record.get('resps');
    if (!requests.isList || !record.has('doc')) return null;
    const generations = requests.items.flatMap(({ items }) => items);
    if (!generations.some(({ value }) => typeof value === 'string')) {
      throw new Error(
        'no reasoning found: the task scores choices by likelihood, and generates no text',
      );
    }

    const given = record.get('arguments');
    const sent = readPrompt(given.isList ? given.get(0, 0) : given.get('gen_args_0', 'arg_0'));
    // The prompt that was sent may begin with worked examples.
    const asked = usualFields(record.get('doc'))('question').find(({ text }) => text);
    const prompt = asked ? { ...readPrompt(asked), opensThinking: sent.opensThinking } : sent;
    // The harness logs a sample once for each of a task's filters.
    const filter = record.get('filter').text?.replace(/^none$/, '');
    return generations.map((response, index) => ({
      parts: { response, gold: goldIn(record.get('target')) },
      prompt,
      unmarkedIsThinking: true,
      suffix: [filter, generations.length > 1 && index + 1].filter(Boolean).join('/'),
      used: generations,
    }));
  },
};
