import type { LazyTrace } from '../engine/trace-stream';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import { formatSaved, formatTokens, headline } from '../exit/headline';
import { isRedundant } from '../exit/thresholds';
import { excerpt } from '../trace/code-points';
import { counted, percent } from '../trace/wording';
import { printable } from './terminal';

interface Column {
  title: string;
  /** Negative for a column that is aligned left. */
  width: number;
  value: (trace: AnnotatedTrace) => string;
}

const COLUMNS: Column[] = [
  { title: 'verdict', width: -9, value: (t) => (t.status === 'complete' ? t.verdict : t.status) },
  { title: 'tokens', width: 8, value: ({ tokens }) => formatTokens(tokens) },
  { title: 'steps', width: 5, value: ({ steps }) => String(steps.length) },
  { title: 'flagged', width: 7, value: (trace) => String(flaggedSteps(trace)) },
  { title: 'stated at', width: 9, value: ({ first_stated }) => String(first_stated?.step ?? '-') },
  { title: 'exit', width: -9, value: ({ exit }) => exit.kind },
  {
    title: 'at',
    width: 4,
    value: ({ exit }) => (exit.kind === 'none' ? '-' : `${exit.kept_steps}`),
  },
  { title: 'saved', width: 5, value: ({ exit }) => (exit.saved ? formatSaved(exit.saved) : '-') },
  { title: 'answer', width: -7, value: exitAnswer },
  // Last, so that a long id or wide characters shift nothing.
  { title: 'trace', width: 0, value: ({ id }) => excerpt(id, 80) },
];

/** The readable form of `analyze`: a line per trace, then a summary. */
export async function* traceTable(traces: AsyncIterable<LazyTrace>): AsyncGenerator<string> {
  const totals = { traces: 0, steps: 0, flagged: 0 };
  const exits = new Map<string, number>();
  const methods = new Set<string>();
  let last: AnnotatedTrace | undefined;

  for await (const result of traces) {
    const trace = result.trace();
    if (totals.traces++ === 0) yield line(({ title }) => title);
    yield line(({ value }) => value(trace));
    totals.steps += trace.steps.length;
    totals.flagged += flaggedSteps(trace);
    exits.set(trace.exit.kind, (exits.get(trace.exit.kind) ?? 0) + 1);
    methods.add(headline(trace, trace.exit).method);
    last = trace;
  }
  if (!last) return;

  const { exit, firstStated } = headline(last, last.exit);
  const summary =
    totals.traces === 1
      ? [exit, firstStated ?? []].flat()
      : [
          `${counted(totals.traces, 'trace')}, ${counted(totals.steps, 'step')}, ${percent(totals.flagged / (totals.steps || 1))} flagged`,
          `Exits: ${[...exits].map(([kind, count]) => `${count} ${kind}`).join(', ')}`,
        ];
  yield printable(`\n${[...summary, ...methods].join('\n')}\n`);
}

function line(cell: (column: Column) => string): string {
  const cells = COLUMNS.map((column) =>
    column.width < 0 ? cell(column).padEnd(-column.width) : cell(column).padStart(column.width),
  );
  return `${printable(cells.join('  '))}\n`;
}

function flaggedSteps({ steps, exit }: AnnotatedTrace): number {
  return steps.filter((step) => isRedundant(step, exit.thresholds)).length;
}

/** How the exit's answer compares with the one that the trace ends on. */
function exitAnswer({ answer, answers, exit }: AnnotatedTrace): string {
  const graded = answers.find(({ text }) => text === exit.answer);
  if (!graded || answer === null) return '-';
  return graded.final ? 'same' : 'differs';
}
