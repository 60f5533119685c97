import { counted } from '../../src/trace/wording';
import type { Problem } from '../../src/formats/problem';
import { OpenButtons, type Commands } from '../commands';
import { Fold, Notice } from '../controls';

const MOST_LISTED = 200;

function describe({ file, line, message }: Problem): string {
  const place =
    file && line !== null ? `${file}, line ${line}` : (file ?? (line && `Line ${line}`));
  return place ? `${place}: ${message}` : message;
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

export function NoTraces({ commands, hasRecords }: { commands: Commands; hasRecords: boolean }) {
  const canMap = hasRecords && commands.offered.includes('mapFields');
  return (
    <Notice kind="info" title="No traces here">
      <p>
        ThinkScope reads a model's thinking as plain text, or as records with a field such as{' '}
        <code>reasoning</code> or <code>response</code>.
        {canMap && ' If these records hold it in another field, say which.'}
      </p>
      {canMap ? (
        <div class="open-buttons">
          <button class="primary" onClick={() => commands.run('mapFields')}>
            Choose the fields to read
          </button>
        </div>
      ) : (
        <OpenButtons {...commands} />
      )}
    </Notice>
  );
}
