import { parse } from 'csv-parse/sync';
import type { Row, TraceRow } from '../../../src/table/row';
import type { RowSource } from '../../../src/table/row-source';
import { createTableApi } from '../../../src/table/table-api';

type Given = Partial<Omit<TraceRow, 'tokens'>> & { tokens?: number; estimated?: boolean };

/** Rows with keys from 0 and ids from "t0". */
export function rowsOf(...given: Given[]): TraceRow[] {
  return given.map(({ tokens = 100, estimated = false, ...rest }, key) => ({
    ...{ key, id: `t${key}`, model: 'm', question: 'q', questionKey: 1, fields: {} },
    ...{ hasGold: true, verdict: 'right', correct: true, status: 'complete', method: 'method' },
    ...{ steps: 10, redundant: 0, strip: [], exit: 'none', saved: null, exitVerdict: null },
    ...{ answerChanges: 0, lostAnswer: false, settled: null, labels: 0, annotated: false },
    tokens: { total: tokens, source: estimated ? 'estimate' : 'recorded' },
    ...rest,
  }));
}

export function tableOf(rows: Row[], source: Partial<RowSource> = {}) {
  return createTableApi({ rows: () => rows, want() {}, search: () => null, ...source });
}

export function readCsv(text: string): Record<string, string>[] {
  return parse(text, { bom: true, columns: true });
}
