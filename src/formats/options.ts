import * as z from 'zod';
import type { GoldAnswers } from './record/gold-answers';
import { loadGoldAnswers } from './record/gold-file';
import { parsePath } from './record/paths';
import { ROLES, type Role, type RolePaths } from './roles';

/** How the user wants records read. Plain data, because it is sent to worker threads. */
export interface Reading {
  /** The path of the field that plays a role, in place of the recognised one; '' for none. */
  fields?: RolePaths;
  gold?: GoldAnswers;
}

function splitChoice(choice: string): [role: string, path: string] {
  const [role = '', ...path] = choice.split('=');
  return [role.trim(), path.join('=').trim()];
}

const fieldChoice = z.string().superRefine((choice, context) => {
  const [role, path] = splitChoice(choice);
  if (!choice.includes('='))
    context.addIssue('write ROLE=PATH, such as reasoning=message.thinking');
  else if (!ROLES.includes(role as Role)) {
    context.addIssue(`"${role}" is not a role; the roles are ${ROLES.join(', ')}`);
  } else if (!parsePath(path)) {
    context.addIssue(`"${path}" is not a path, such as choices[0].text or ["a.b"]`);
  }
});

export const readOptionsSchema = z.object({
  field: z
    .array(fieldChoice)
    .optional()
    .describe(
      `Which field holds what, as ROLE=PATH, such as reasoning=choices[0].message.thinking. ROLE= reads no field for that role. Roles: ${ROLES.join(', ')}.`,
    ),
  gold: z
    .string()
    .min(1)
    .optional()
    .describe('A second file, of gold answers, joined to the traces by id or by question.'),
});

export type ReadOptions = z.infer<typeof readOptionsSchema>;

/** Throws if the file of gold answers cannot be read or contradicts itself. */
export async function loadReading({ field = [], gold }: ReadOptions): Promise<Reading> {
  const reading: Reading = {};
  if (field.length > 0) reading.fields = Object.fromEntries(field.map(splitChoice));
  if (gold !== undefined) reading.gold = await loadGoldAnswers(gold, reading.fields);
  return reading;
}
