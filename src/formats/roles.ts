/** The parts of a trace that a record's fields can fill, with their titles in a picker. */
export const ROLE_TITLES = {
  reasoning: 'Reasoning',
  response: 'Reply, or thinking and reply together',
  question: 'Question',
  options: 'Options of a multiple-choice question',
  context: 'Context',
  gold: 'Gold answer',
  model: 'Model',
  id: 'Id',
  steps: 'Steps, already cut',
  probes: 'Probes',
  tokens: 'Tokens generated',
  finish_reason: 'Finish reason',
  images: 'Images',
  error: 'Error',
};

export type Role = keyof typeof ROLE_TITLES;

export const ROLES = Object.keys(ROLE_TITLES) as Role[];

/** The path of the field that plays each role. */
export type RolePaths = Partial<Record<Role, string>>;

/** Stands in a mapping for the path of a gold answer that was joined from a second file. */
export const FROM_GOLD_FILE = '(gold file)';

/** How a trace was found in its record. */
export interface Mapping {
  shape: string;
  fields: RolePaths;
}
