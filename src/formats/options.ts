import type { Role } from './field-names';

/** How the user wants records read. Plain data, because it is sent to worker threads. */
export interface Reading {
  /** The path of the field that plays a role, in place of the one that would be recognised. */
  fields?: Partial<Record<Role, string>>;
}
