import { counted } from '../../src/trace/wording';
import type { Problem } from '../../src/formats/problem';
import { Fold } from '../controls';

const MOST_LISTED = 200;

function describe({ line, message }: Problem): string {
  return line === null ? message : `Line ${line}: ${message}`;
}

export function Problems({ problems, open }: { problems: Problem[]; open: boolean }) {
  const [first] = problems;
  if (!first) return null;
  const title = `${counted(problems.length, 'problem')} in reading`;
  return (
    <section class="problems" aria-label="Unreadable records">
      <Fold title={title} preview={describe(first)} open={open} testId="problems">
        <ul tabIndex={0} aria-label={title}>
          {problems.slice(0, MOST_LISTED).map((problem) => (
            <li>{describe(problem)}</li>
          ))}
          {problems.length > MOST_LISTED && (
            <li>
              …and {problems.length - MOST_LISTED} more; <code>thinkscope analyze</code> lists all.
            </li>
          )}
        </ul>
      </Fold>
    </section>
  );
}
