import { useMemo } from 'preact/hooks';
import { overviewFigures, type Bar } from '../../src/charts/overview-figures';
import { formatCell } from '../../src/table/columns';
import {
  EXIT_KINDS,
  groupFilters,
  groupName,
  leftOut,
  overviewCsv,
  type Group,
  type Overview,
} from '../../src/table/overview';
import { counted } from '../../src/trace/wording';
import { SaveButton } from '../table/buttons';
import { FiguresView, Methods } from '../table/figures-view';
import { describeScope, save } from '../table/scope';
import { useAnswer } from '../table/use-answer';
import type { Listing } from '../table/use-listing';
import { FigureCard } from './figure-card';
import { figureImage } from './figure-image';

const MOST_GROUPS = 30;

interface Props {
  listing: Listing;
  /** Lists some of the traces in the table. */
  onDrill: (into: Pick<Bar, 'filters' | 'sort'>) => void;
}

export function OverviewView({ listing, onDrill }: Props) {
  const { value, error } = useAnswer(listing, 'overview', listing.query);
  return (
    <FiguresView listing={listing} error={error} isEmpty={value?.groups.length === 0}>
      {value && <Groups overview={value} {...{ listing, onDrill }} />}
    </FiguresView>
  );
}

function Groups({ overview, listing, onDrill }: Props & { overview: Overview }) {
  const { groups, methods } = overview;
  const shown = useMemo(() => {
    const largest = new Set(groups.toSorted((a, b) => b.traces - a.traces).slice(0, MOST_GROUPS));
    return groups.filter((group) => largest.has(group));
  }, [overview]);
  const figures = useMemo(() => overviewFigures(overview, shown), [overview]);
  const scope = describeScope(listing);
  const omission =
    shown.length < groups.length
      ? [`Only the ${shown.length} largest of ${counted(groups.length, 'group')} are drawn.`]
      : [];

  return (
    <>
      <p class="card-note">Choose a bar to list its traces. {omission}</p>
      <div class="figure-cards">
        {figures.map((figure) => (
          <FigureCard
            key={figure.id}
            figure={figure}
            onBar={onDrill}
            onSave={() => {
              const image = figureImage(figure, [scope, ...omission, ...methods]);
              save(listing, `${figure.id}.png`, image, 'base64');
            }}
          />
        ))}
      </div>
      <div class="card-bar">
        <h2>Figures</h2>
        <SaveButton
          what="the figures"
          format="CSV"
          onClick={() => save(listing, 'overview.csv', overviewCsv(overview, scope))}
        />
      </div>
      <div class="figures-table">
        <table aria-label="Figures" data-testid="overview-figures">
          <thead>
            <tr>
              <th scope="col">Dataset and model</th>
              {Object.keys(FIGURES).map((title) => (
                <th scope="col">{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((group) => (
              <tr>
                <th scope="row">
                  <button
                    class="link"
                    onClick={() => onDrill({ filters: groupFilters(group, groups) })}
                  >
                    {groupName(group)}
                  </button>
                </th>
                {Object.values(FIGURES).map((figure) => (
                  <td>{figure(group)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="card-note">
        Accuracy is over the graded traces; one that gives no answer is wrong. ~ marks an estimate.
      </p>
      <Methods methods={methods} />
    </>
  );
}

const count = (value: number) => formatCell(value, 'number');

const FIGURES: Record<string, (group: Group) => string> = {
  Traces: ({ traces }) => count(traces),
  Accuracy: ({ accuracy }) => formatCell(accuracy, 'share'),
  'Median tokens': ({ tokens }) => formatCell(tokens.median, 'number', tokens.estimated),
  'Necessary tokens': ({ settling: s }) => formatCell(s && s.necessary, 'number', s?.estimated),
  'Tokens after': ({ settling: s }) => formatCell(s && s.after, 'number', s?.estimated),
  'Settled by probes': ({ settledBy }) => count(settledBy.probed),
  'By stated answers': ({ settledBy }) => count(settledBy.stated),
  'Left out': (group) => count(leftOut(group)),
  ...Object.fromEntries(
    EXIT_KINDS.map((kind) => [
      `Exit: ${kind}`,
      ({ exits, traces }: Group) => formatCell(exits[kind] / traces, 'share'),
    ]),
  ),
};
