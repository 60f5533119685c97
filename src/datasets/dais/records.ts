import type { AnnotatedTrace } from '../../exit/annotated-trace';
import type { Stage } from './stages';

/** One line of `train.jsonl`. Every column is a string, so that any loader infers one schema. */
export interface DaisRecord {
  instruction: string;
  input: string;
  output: string;
  trace_id: string;
  stage: string;
  stage_source: 'heuristic';
  /** `unverified`: the final output is the trace's own answer. */
  answer_source: 'gold' | 'unverified';
}

const header = ({ label }: Stage, index: number) => `[Stage ${index + 1} | ${label}]`;

/** A stage whose question says it all has no input, and no line for one. */
const line = (marker: string, text: string | null) => (text ? `\n${marker}: ${text}` : '');

const state = (stage: Stage, index: number) =>
  header(stage, index) +
  line('Question', stage.question) +
  line('Input', stage.input) +
  line('Reasoning', stage.reasoning) +
  line('Answer', stage.answer);

function stageInput(stages: Stage[], index: number, context: string): string {
  const stage = stages[index]!;
  return [
    context,
    index === 0 ? '' : `Previous states:\n${stages.slice(0, index).map(state).join('\n')}`,
    header(stage, index) +
      line('Current subtask question', stage.question) +
      line('Current subtask input', stage.input),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** One record for each stage, then the bare task with `target` as its output. */
export function recordsOf(
  trace: AnnotatedTrace,
  id: string,
  stages: Stage[],
  target: string,
): DaisRecord[] {
  const context = trace.context ?? '';
  const record = (stage: string, input: string, output: string): DaisRecord => ({
    instruction: wellFormed(trace.question),
    input: wellFormed(input),
    output: wellFormed(output),
    trace_id: id,
    stage,
    stage_source: 'heuristic',
    answer_source: target === trace.gold ? 'gold' : 'unverified',
  });
  return [
    ...stages.map(({ answer }, index) =>
      record(String(index + 1), stageInput(stages, index, context), answer),
    ),
    record('final', context, target),
  ];
}

/** A lone surrogate makes Arrow refuse the whole file. */
export const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, '\uFFFD');
