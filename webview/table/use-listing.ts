import { useEffect, useRef, useState } from 'preact/hooks';
import { EVERY_ROW, type TableQuery } from '../../src/table/query';
import { splitKey, type TraceKey } from '../../src/table/row';
import type { Entry, Standing } from '../../src/table/table-api';
import { useAnswer, type Table } from './use-answer';

/** A query's rows and the selected trace among them, which the list, table and pager share. */
export interface Listing extends Table {
  query: TableQuery;
  setQuery: (query: TableQuery) => void;
  /** Absent until the first answer. */
  standing?: Standing;
  error?: string;
  total: number;
  selected: TraceKey;
  /** The selected trace's place, or -1. It runs ahead of `selected` while keys are pressed. */
  index: number;
  /** False from a new query to the next move: its first rows are then the ones to show. */
  followsSelection: boolean;
  /** Selects the row at `index`, which is fetched unless it is given. */
  moveTo: (index: number, entry?: Entry) => void;
}

export function isNarrowed({ filters, search }: TableQuery): boolean {
  return filters.length > 0 || search !== null;
}

export function useListing(
  table: Table,
  [query, setQuery]: [TableQuery, (query: TableQuery) => void],
  [selected, select]: [TraceKey, (entry: Entry) => void],
): Listing {
  const { host, onFailure } = table;
  const answer = useAnswer(table, 'standing', selected, query);
  const standing = answer.value;
  const [move, setMove] = useState<{ index: number; arrived: boolean } | null>(null);
  const moves = useRef(0);
  const [chosenUnder, setChosenUnder] = useState(query);

  useEffect(() => setChosenUnder(query), [selected]);
  useEffect(() => {
    if (move?.arrived && answer.isCurrent) setMove(null);
  }, [move, answer.isCurrent]);

  function moveTo(index: number, known?: Entry, within = query) {
    const number = ++moves.current;
    const arrive = (entry?: Entry) => {
      if (number !== moves.current) return;
      if (entry) select(entry);
      setMove({ index, arrived: true });
    };
    setChosenUnder(query);
    if (known) return arrive(known);
    setMove({ index, arrived: false });
    host.table('page', index, 1, within).then(({ rows }) => arrive(rows[0]), onFailure);
  }

  // The record held no trace, or a remembered trace is no longer in the file.
  const wasFound = answer.source?.done || splitKey(selected).record < (answer.source?.records ?? 0);
  const isLost = answer.isCurrent && wasFound && standing?.exists === false && standing.all > 0;
  useEffect(() => {
    if (isLost) moveTo(0, undefined, standing.total > 0 ? query : EVERY_ROW);
  }, [isLost, standing]);

  return {
    ...table,
    ...{ query, setQuery, standing, selected, moveTo },
    error: answer.error,
    total: standing?.total ?? 0,
    index: move?.index ?? standing?.index ?? -1,
    followsSelection: chosenUnder === query || !(isNarrowed(query) || query.sort),
  };
}
