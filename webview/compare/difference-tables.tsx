import type { ComponentChildren } from 'preact';
import { FEWEST_VALUES } from '../../src/table/bootstrap';
import {
  MEASURES,
  type Difference,
  type Means,
  type MeasureId,
  type Sides,
} from '../../src/table/comparison';
import type { TraceKey } from '../../src/table/row';
import { useAnswer } from '../table/use-answer';
import type { Listing } from '../table/use-listing';
import { preview } from '../text/preview';

/** A share is in percent, and a difference of shares in points. */
function figure(value: number, measure: MeasureId, signDisplay?: 'exceptZero'): string {
  const [scale, digits] = MEASURES[measure].kind === 'share' ? [100, 1] : [1, 0];
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay };
  return (scale * value).toLocaleString('en-US', format).replace('-', '−');
}

function MeanCells({ means, measure }: { means: Means | null; measure: MeasureId }) {
  if (!means) return [<td>–</td>, <td>–</td>, <td>–</td>];
  const { a, b, estimated } = means;
  const mark = estimated ? '~' : '';
  const [unit, points] = MEASURES[measure].kind === 'share' ? ['%', ' pt'] : ['', ''];
  return [
    <td>{mark + figure(a, measure) + unit}</td>,
    <td>{mark + figure(b, measure) + unit}</td>,
    <td>
      <strong>{mark + figure(b - a, measure, 'exceptZero') + points}</strong>
    </td>,
  ];
}

function Headings({ titles }: { titles: string[] }) {
  return (
    <thead>
      <tr>
        {titles.map((title) => (
          <th scope="col">{title}</th>
        ))}
      </tr>
    </thead>
  );
}

function reading({ means, interval }: Difference): string {
  if (!means) return 'not measured';
  if (!interval) return `needs ${FEWEST_VALUES} questions`;
  const [low, high] = interval;
  return low > 0 ? 'B is higher' : high < 0 ? 'B is lower' : 'no clear difference';
}

export function Differences({ differences }: { differences: Difference[] }) {
  return (
    <>
      <div class="figures-table" tabIndex={0} role="group" aria-label="Paired differences">
        <table class="differences" data-testid="differences">
          <Headings
            titles={['Measure', 'A', 'B', 'B − A', '95% interval', 'Reading', 'Questions']}
          />
          <tbody>
            {differences.map((difference) => {
              const { measure, means, interval, questions } = difference;
              const ends = interval?.map((end) => figure(end, measure, 'exceptZero'));
              return (
                <tr>
                  <th scope="row">{MEASURES[measure].title}</th>
                  <MeanCells {...{ means, measure }} />
                  <td>{ends?.join(' to ') ?? '–'}</td>
                  <td>{reading(difference)}</td>
                  <td>{questions.toLocaleString('en-US')}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p class="card-note">
        A question's traces are averaged first, and the intervals come from resampling the
        questions. A trace that gives no answer is wrong, and one without an exit saves nothing. ~
        marks an estimate.
      </p>
    </>
  );
}

interface Props {
  listing: Listing;
  sides: Sides;
  measure: MeasureId;
  onMeasure: (measure: MeasureId) => void;
  onPair: (traces: [TraceKey, TraceKey]) => void;
  /** Buttons beside the heading. */
  children: ComponentChildren;
}

export function DifferingQuestions({
  listing,
  sides,
  measure,
  onMeasure,
  onPair,
  children,
}: Props) {
  const { value, parameters } = useAnswer(listing, 'differing', listing.query, sides, measure);
  return (
    <>
      <div class="card-bar">
        <h2>
          <label>
            Questions that differ most in{' '}
            <select
              value={measure}
              onChange={(event) => onMeasure(event.currentTarget.value as MeasureId)}
            >
              {Object.entries(MEASURES).map(([id, { title }]) => (
                <option value={id}>{title.toLowerCase()}</option>
              ))}
            </select>
          </label>
        </h2>
        {children}
      </div>
      {value?.length === 0 && <p class="card-note">No question differs in this.</p>}
      {value && value.length > 0 && (
        <div class="figures-table">
          <table class="questions" aria-label="Questions that differ most" data-testid="differing">
            <Headings titles={['Question', 'A', 'B', 'B − A']} />
            <tbody>
              {value.map((means) => (
                <tr>
                  <th scope="row">
                    <button
                      class="link"
                      title={`Show side by side: ${means.question}`}
                      onClick={() => onPair(means.traces)}
                    >
                      <span class="clipped">{preview(means.question)}</span>
                    </button>
                  </th>
                  <MeanCells means={means} measure={parameters?.[2] ?? measure} />
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
