import { createHash } from 'node:crypto';
import type { Trace } from '../trace/trace';

export const HASH_LENGTH = 32;

export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex').slice(0, HASH_LENGTH);
}

/** Anchors a sidecar's entries to a trace, wherever it is in its file. Part of that format. */
export function contentHash(
  trace: Pick<Trace, 'question' | 'reasoning' | 'reply' | 'model' | 'context' | 'images'>,
): string {
  const { question, reasoning, reply, model, context = '', images = [] } = trace;
  // Without thinking, two models may well give one question the same reply.
  const setting = reasoning ? [] : [model ?? '', context, ...images];
  return hashOf(question, reasoning, reply, ...setting);
}
