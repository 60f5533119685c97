import { useLayoutEffect, useRef } from 'preact/hooks';
import { columnOf, formatCell, type Cell, type ColumnId } from '../../src/table/columns';
import type { Facet } from '../../src/table/facets';
import { withFilters, type Condition, type Range } from '../../src/table/query';
import { useAnswer } from './use-answer';
import type { Listing } from './use-listing';

export function setCondition({ query, setQuery }: Listing, column: ColumnId, to: Condition | null) {
  const filters = to
    ? withFilters(query.filters, [{ column, ...to }])
    : query.filters.filter((filter) => filter.column !== column);
  setQuery({ ...query, filters });
}

interface Props {
  listing: Listing;
  column: ColumnId;
  onDone: () => void;
}

/** Choices apply as they are ticked; a range or a text on Enter. */
export function FilterEditor({ listing, column, onDone }: Props) {
  const facet = useAnswer(listing, 'facet', column).value;
  const filter = listing.query.filters.find((each) => each.column === column);
  const { title, hint } = columnOf(column);
  const form = useRef<HTMLDivElement>(null);
  const inputs = () => [...(form.current?.querySelectorAll('input') ?? [])];
  useLayoutEffect(() => inputs()[0]?.focus(), [facet?.kind]);
  if (!facet) return null;

  const scale = facet.kind === 'share' ? 100 : 1;
  function apply() {
    const [first, second] = inputs();
    const end = (input?: HTMLInputElement) => (input?.value ? input.valueAsNumber / scale : null);
    if (facet?.kind === 'text') setCondition(listing, column, { contains: first?.value ?? '' });
    else if (second?.type === 'number')
      setCondition(listing, column, { range: [end(first), end(second)] });
    onDone();
  }

  return (
    <div
      ref={form}
      class="filter-editor"
      role="group"
      aria-label={title}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
        event.preventDefault();
        apply();
      }}
    >
      <p>
        <strong>{title}</strong>
      </p>
      {hint && <p class="muted">{hint}</p>}
      {facet.kind === 'choice' ? (
        <Choices
          facet={facet}
          chosen={filter && 'oneOf' in filter ? filter.oneOf : []}
          onChange={(oneOf) => setCondition(listing, column, oneOf.length ? { oneOf } : null)}
        />
      ) : facet.kind === 'text' ? (
        <label class="bound">
          Contains
          <input
            placeholder="anything"
            defaultValue={filter && 'contains' in filter ? filter.contains : ''}
          />
        </label>
      ) : (
        <Bounds {...{ facet, scale }} range={filter && 'range' in filter ? filter.range : null} />
      )}
      <button class="secondary" onClick={apply}>
        {facet.kind === 'choice' ? 'Done' : 'Apply'}
      </button>
    </div>
  );
}

interface ChoicesProps {
  facet: Facet;
  chosen: Cell[];
  onChange: (chosen: Cell[]) => void;
}

function Choices({ facet, chosen, onChange }: ChoicesProps) {
  const toggle = (value: Cell) =>
    onChange(chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value]);
  return facet.choices.map(({ value, count }) => {
    const name = value === null ? 'none' : formatCell(value);
    return (
      <label key={JSON.stringify(value)} class="menu-item" title={name}>
        <input type="checkbox" checked={chosen.includes(value)} onChange={() => toggle(value)} />
        <span class="clipped">{name}</span>
        <span class="count">{formatCell(count, 'number')}</span>
      </label>
    );
  });
}

function Bounds({ facet, scale, range }: { facet: Facet; scale: number; range: Range | null }) {
  const shown = (end: number | null | undefined, digits: number) =>
    typeof end === 'number' ? String(Number((end * scale).toPrecision(digits))) : '';
  return ['At least', 'At most'].map((label, end) => (
    <label class="bound">
      {scale === 1 ? label : `${label}, %`}
      <input
        type="number"
        step="any"
        defaultValue={shown(range?.[end], 12)}
        placeholder={shown(end ? facet.most : facet.least, scale === 1 ? 12 : 3)}
      />
    </label>
  ));
}
