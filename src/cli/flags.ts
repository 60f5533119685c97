import { InvalidArgumentError, Option, type Command } from 'commander';
import type * as z from 'zod';
import { listOptions } from '../engine/option-list';
import { messageOf, parseOrExplain } from '../formats/problem';

/** Adds a flag for each option of the schema, and returns a reader of their checked values. */
export function addFlags<Schema extends z.ZodObject>(
  command: Command,
  schema: Schema,
  group: (key: string) => string = () => 'Options:',
): () => z.infer<Schema> {
  const flags = listOptions(schema).map(({ key, type, description, choices }) => {
    const name = `--${key.replaceAll('_', '-')}`;
    const numeric = type === 'number' || type === 'integer';
    const placeholder = numeric ? '<number>' : choices ? '<name>' : '<text>';
    const option = new Option(type === 'boolean' ? name : `${name} ${placeholder}`, description);
    if (choices) option.choices(choices);
    else if (type !== 'boolean') {
      option.argParser((text, earlier: unknown) => {
        try {
          const value = numeric && text.trim() ? Number(text) : text;
          const list = Array.isArray(earlier) ? [...(earlier as unknown[]), value] : [value];
          return parseOrExplain(schema.shape[key] as z.ZodType, type === 'array' ? list : value);
        } catch (error) {
          throw new InvalidArgumentError(messageOf(error));
        }
      });
    }
    command.addOption(option.helpGroup(group(key)));
    return { key, attribute: option.attributeName() };
  });

  return () => {
    const given = flags.map(
      ({ key, attribute }) => [key, command.getOptionValue(attribute)] as const,
    );
    return schema.parse(Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  };
}
