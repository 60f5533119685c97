import type * as z from 'zod';

/** A record or file that could not be read. */
export interface Problem {
  /** From 1; null when the whole file is at fault. */
  line: number | null;
  message: string;
  /** In a folder, the file's path inside it. */
  file?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Parses `value`, or throws an error that names the first field at fault. */
export function parseOrExplain<T>(schema: z.ZodType<T>, value: unknown, name = ''): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = (issue?.path ?? []).map((key) =>
    typeof key === 'number' ? `[${key}]` : `.${String(key)}`,
  );
  const field = (name + path.join('')).replace(/^\./, '');
  throw new Error(field ? `${field}: ${issue?.message}` : issue?.message);
}
