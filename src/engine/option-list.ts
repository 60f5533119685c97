import * as z from 'zod';

export interface OptionSpec {
  key: string;
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array';
  description: string;
  choices?: string[];
  minimum?: number;
  maximum?: number;
}

/** Flattens a schema of options, for making flags and settings from it. */
export function listOptions(schema: z.ZodObject): OptionSpec[] {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input' });
  return Object.entries(properties).flatMap(([key, property]) => {
    if (typeof property === 'boolean') return [];
    const { type, enum: choices, minimum, maximum } = property.anyOf?.[0] ?? property;
    return {
      key,
      type: type as OptionSpec['type'],
      description: (property.description ?? '').replace(/[^.]$/, '$&.'),
      choices: choices?.map(String),
      minimum,
      maximum: maximum === Number.MAX_SAFE_INTEGER ? undefined : maximum,
    };
  });
}
