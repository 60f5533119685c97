import { columnOf, formatCell, type Cell, type ColumnId } from '../../src/table/columns';
import { comparisonCsv, type MeasureId, type Sides } from '../../src/table/comparison';
import { isGrouping } from '../../src/table/facets';
import type { TraceKey } from '../../src/table/row';
import { counted } from '../../src/trace/wording';
import { IconButton, Notice } from '../controls';
import { SaveButton } from '../table/buttons';
import { FiguresView, Methods } from '../table/figures-view';
import { describeScope, save } from '../table/scope';
import { useAnswer } from '../table/use-answer';
import type { Listing } from '../table/use-listing';
import { Differences, DifferingQuestions } from './difference-tables';

/** What the user has chosen to compare; the first that the rows offer stands in for the rest. */
export type ComparisonChoice = Partial<Sides> & { measure?: MeasureId };

interface Props {
  listing: Listing;
  choice: ComparisonChoice;
  onChoice: (choice: ComparisonChoice) => void;
  onPair: (traces: [TraceKey, TraceKey]) => void;
}

export function CompareView(props: Props) {
  const { listing, choice } = props;
  const { value, error } = useAnswer(listing, 'columns');
  const groupings = value?.filter(isGrouping).map(({ id }) => id) ?? [];
  const column = groupings.find((id) => id === choice.column) ?? groupings[0];
  const isAlone = value && listing.source.done;
  return (
    <FiguresView listing={listing} error={error}>
      {column ? (
        <SideChooser key={column} {...props} {...{ column, groupings }} />
      ) : (
        isAlone && (
          <Notice kind="info" title="Nothing to compare">
            <p>
              These traces come from one model and one file. Open a folder that holds the runs to
              compare: their traces are joined by question.
            </p>
          </Notice>
        )
      )}
    </FiguresView>
  );
}

function SideChooser(props: Props & { column: ColumnId; groupings: ColumnId[] }) {
  const { listing, choice, onChoice, column, groupings } = props;
  const facet = useAnswer(listing, 'facet', column).value;
  const values = facet?.choices.flatMap(({ value }) => value ?? []) ?? [];
  const a = values.find((value) => value === choice.a) ?? values[0];
  const others = values.filter((value) => value !== a);
  const b = others.find((value) => value === choice.b) ?? others[0];
  if (a === undefined || b === undefined) return null;

  const sides = { column, a, b };
  const choose = (change: ComparisonChoice) => onChoice({ ...choice, ...sides, ...change });
  const sideMenu = (side: 'a' | 'b', offered: Cell[]) => (
    <label>
      <strong>{side.toUpperCase()}</strong>
      <select
        value={offered.indexOf(sides[side])}
        onChange={(event) => choose({ [side]: offered[event.currentTarget.selectedIndex] })}
      >
        {offered.map((value, index) => (
          <option value={index}>{formatCell(value)}</option>
        ))}
      </select>
    </label>
  );
  return (
    <>
      <div class="sides">
        <label>
          Compare by
          <select
            value={column}
            onChange={({ currentTarget }) =>
              onChoice({ column: currentTarget.value as ColumnId, measure: choice.measure })
            }
          >
            {groupings.map((id) => (
              <option value={id}>{columnOf(id).title}</option>
            ))}
          </select>
        </label>
        {sideMenu('a', values)}
        {sideMenu('b', others)}
        <IconButton icon="arrow-swap" label="Swap A and B" onClick={() => choose({ a: b, b: a })} />
      </div>
      <Results {...props} sides={sides} onMeasure={(measure) => choose({ measure })} />
    </>
  );
}

function Results(props: Props & { sides: Sides; onMeasure: (measure: MeasureId) => void }) {
  const { listing, sides, choice, onMeasure, onPair } = props;
  const { host, query } = listing;
  const { value: comparison, error, isCurrent } = useAnswer(listing, 'compare', query, sides);
  if (error) return <Notice kind="error" title={error} />;
  if (!comparison) return <Notice kind="loading" title="Comparing…" />;

  const { questions, withoutQuestion, methods } = comparison;
  const scope = describeScope(listing);
  const saveDifferences = () =>
    save(listing, 'comparison.csv', comparisonCsv(comparison, sides, scope));
  const saveQuestions = () =>
    save(listing, 'questions.csv', host.table('questionsCsv', query, sides, scope));
  return (
    <div class="comparison" aria-busy={!isCurrent}>
      <p data-testid="pairing">
        <strong>{counted(questions.paired, 'question')} paired.</strong>{' '}
        {counted(questions.onlyA, 'question')} only in A, {questions.onlyB.toLocaleString('en-US')}{' '}
        only in B.
        {withoutQuestion > 0 && ` ${counted(withoutQuestion, 'trace')} without a question.`}
      </p>
      {questions.paired > 0 && (
        <>
          <div class="card-bar">
            <h2>Paired differences</h2>
            <SaveButton
              what="the differences"
              format="CSV"
              disabled={!isCurrent}
              onClick={saveDifferences}
            />
          </div>
          <Differences differences={comparison.differences} />
          <DifferingQuestions
            {...{ listing, sides, onMeasure, onPair }}
            measure={choice.measure ?? 'tokens'}
          >
            <SaveButton what="every paired question" format="CSV" onClick={saveQuestions} />
          </DifferingQuestions>
          <Methods methods={methods} />
        </>
      )}
    </div>
  );
}
