import { textOf, type Field, type Part } from '../record/field';
import type { Shape } from './shape';

const SEARCH_START = /^\s*(?:bos\s+)?(?:create|close)\s+(?:\d+\s+\d+|worker\s+\d)/;
const PROMPT_START =
  /^\s*(?:bos\s+)?(?:start\s+\d+\s+\d+\s+goal|worker\s+\d+\s+\d+\s+(?:box|dock|wall))\b/;
const PLAN_START = /^\s*(?:bos\s+)?plan\s+\d+\s+\d+/;
/** A step ends before a `close` once it has the first number of clauses, and always at the second. */
const [FEWEST_CLAUSES, MOST_CLAUSES] = [6, 12];

/** An A* search as Dualformer's and Searchformer's tokens, or as their list of actions. */
export const dualformer: Shape = {
  name: 'Dualformer tokens',
  read(view) {
    if (view.scope.chosen.reasoning ?? view.scope.chosen.response) return null;
    const { record } = view;
    if (record.has('action') && record.has('cost_from_start')) {
      throw new Error(
        'it is one action of a search; put the list of actions in one record, under "trace"',
      );
    }
    const fields = record.isObject ? record.entries.map(([, field]) => field) : [record];
    const starting = (pattern: RegExp) => fields.find((field) => pattern.test(tokensOf(field, 8)));
    const [search, plan, prompt] = [SEARCH_START, PLAN_START, PROMPT_START].map(starting);
    const source = search ?? (prompt && plan);
    if (!source) return null;

    const clauses = clausesOf(source);
    const isPlan = (clause: string) => clause.startsWith('plan');
    const steps = groupClauses(clauses.filter((clause) => !isPlan(clause)));
    const reply = (plan ? clausesOf(plan) : clauses).filter(isPlan).join(' ');
    const part = (field: Field, value: unknown): Part => ({
      value,
      path: field.path,
      sources: [field],
    });
    return [
      {
        parts: {
          reasoning: part(source, steps.join(' ')),
          steps: steps.length > 0 ? part(source, steps) : undefined,
          response: part(plan ?? source, reply),
          question: prompt && part(prompt, tokensOf(prompt)),
          finish_reason: reply ? undefined : { value: 'length', path: [], sources: [] },
        },
      },
    ];
  },
};

/** The tokens as one text. Of a list, only the first `count` items are read. */
function tokensOf(field: Field, count = Infinity): string {
  if (!field.isList) return field.text ?? '';
  const first = field.get(0);
  if (typeof first.value !== 'string' && !first.has('action')) return '';
  const items = field.keys.slice(0, count).map((key) => field.get(key));
  return items.map((item) => textOf(item) ?? clauseOfAction(item)).join(' ');
}

function clausesOf(field: Field): string[] {
  const tokens = tokensOf(field)
    .split(/\s+/)
    .filter((token) => token && token !== 'bos' && token !== 'eos');
  return tokens.join(' ').split(/ (?=(?:create|close|plan)\b)/);
}

function groupClauses(clauses: string[]): string[] {
  const steps: string[][] = [];
  for (const clause of clauses) {
    const open = steps.at(-1);
    const limit = clause.startsWith('close') ? FEWEST_CLAUSES : MOST_CLAUSES;
    if (open && open.length < limit) open.push(clause);
    else steps.push([clause]);
  }
  return steps.map((step) => step.join(' '));
}

function clauseOfAction(item: Field): string {
  const action = item.get('action').text;
  const state = item.get('state');
  const costs = ['cost_from_start', 'heuristic'].map((key) => `c${textOf(item.get(key))}`);
  const board = state.structure ? undefined : state.text;
  const cell = state.structure ? state.entries.map(([, axis]) => textOf(axis)).join(' ') : '';
  if (action === 'plan') return `plan ${board ? cellsOf(board, '@+').join(' ') : cell}`;
  // As in the tokens, a box that is on a dock is left out.
  const pieces = board
    ? [
        `worker ${cellsOf(board, '@+').join(' ')}`,
        ...cellsOf(board, '$').map((box) => `box ${box}`),
      ]
    : [cell];
  return [action, ...pieces, ...costs].join(' ');
}

/** The `x y` of these pieces on a Sokoban board, whose rows are joined by dashes. */
function cellsOf(board: string, pieces: string): string[] {
  return board
    .split('-')
    .flatMap((row, y) =>
      [...row].flatMap((piece, x) => (pieces.includes(piece) ? `${x} ${y}` : [])),
    );
}
