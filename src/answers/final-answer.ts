import type { Trace } from '../trace/trace';
import { trackAnswers } from './stated-answer';

export function finalAnswer(
  trace: Pick<Trace, 'question' | 'reasoning' | 'reply' | 'status'>,
): string | null {
  return trackAnswers(trace.question)(trace.reply);
}
