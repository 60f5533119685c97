import { Field, type Part } from './field';

const GENERATED =
  'completion_tokens output_tokens outputTokens candidatesTokenCount candidates_token_count eval_count'.split(
    ' ',
  );
const THOUGHT = 'reasoning_tokens thinking_tokens thoughtsTokenCount thoughts_token_count'.split(
  ' ',
);

/** A reply's counts of tokens, under any provider's names. */
export function readUsage(reply: Field): { generated?: Part; thought: number } {
  const own = reply.first('usage', 'usageMetadata', 'usage_metadata');
  const usage = own.isObject ? own : reply;
  const details = usage.first('completion_tokens_details', 'output_tokens_details');
  const thoughtField = (details.isObject ? details : usage).first(...THOUGHT);
  const thought = thoughtField.number ?? 0;
  const field = usage.first(...GENERATED);
  const count = field.number ?? 0;

  // Gemini and xAI count the thinking apart from the rest.
  const prompt = usage.first('prompt_tokens', 'input_tokens').number ?? NaN;
  const isApart =
    thoughtField.name.startsWith('thoughts') ||
    thought > count ||
    usage.get('total_tokens').number === prompt + count + thought;
  const value = count + (isApart ? thought : 0);
  const known = value > 0 && (field !== Field.ABSENT || thoughtField.name.startsWith('thoughts'));
  return {
    generated: known
      ? { value, path: (field.filled ? field : thoughtField).path, sources: [] }
      : undefined,
    thought,
  };
}
