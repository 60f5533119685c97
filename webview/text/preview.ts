import { plainMaths } from '../../src/charts/figures';
import { excerpt } from '../../src/trace/code-points';
import { segments } from './segments';

const PREVIEW_LENGTH = 300;

/** The start of a text on one line, without the marks around its formulas. */
export function preview(text: string): string {
  return segments(excerpt(text, PREVIEW_LENGTH))
    .map((segment) => {
      if (segment.kind === 'image') return `[${segment.alt || 'image'}]`;
      return segment.kind === 'maths' ? plainMaths(segment.content) : segment.source;
    })
    .join('');
}
