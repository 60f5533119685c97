import { createHash } from 'node:crypto';
import type { Trace } from '../trace/trace';

export const HASH_LENGTH = 32;

export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex').slice(0, HASH_LENGTH);
}

/** Anchors a sidecar's entries to a trace, wherever it is in its file. Part of that format. */
export function contentHash({
  question,
  reasoning,
  reply,
}: Pick<Trace, 'question' | 'reasoning' | 'reply'>): string {
  return hashOf(question, reasoning, reply);
}
