import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { columnOf, type ColumnId } from '../../src/table/columns';
import { useAnswer, type Table } from './use-answer';

interface Props {
  table: Table;
  /** Enter in the box chooses the first column that is left. */
  onChoose: (id: ColumnId) => void;
  /** Makes the entries check boxes. */
  checked?: ColumnId[];
  mark?: (id: ColumnId) => ComponentChildren;
}

/** The built-in columns and the records' own fields, to choose from. */
export function ColumnMenu({ table, onChoose, checked, mark }: Props) {
  const [typed, setTyped] = useState('');
  const found = (useAnswer(table, 'columns').value ?? [])
    .map(({ id }) => ({ id, ...columnOf(id) }))
    .filter(({ title }) => title.toLowerCase().includes(typed.trim().toLowerCase()));
  const firstField = found.find(({ kind }) => !kind);

  return (
    <>
      <input
        type="search"
        placeholder="Find a column or field"
        aria-label="Find a column or field"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !found[0]) return;
          event.preventDefault();
          onChoose(found[0].id);
        }}
      />
      {found.map((column) => {
        const { id, title, hint } = column;
        const name = <span class="clipped">{title}</span>;
        return [
          column === firstField && <p class="menu-heading">Fields of the records</p>,
          checked ? (
            <label key={id} class="menu-item" title={hint}>
              <input type="checkbox" checked={checked.includes(id)} onChange={() => onChoose(id)} />
              {name}
            </label>
          ) : (
            <button key={id} class="menu-item" title={hint} onClick={() => onChoose(id)}>
              {name}
              {mark?.(id)}
            </button>
          ),
        ];
      })}
    </>
  );
}
