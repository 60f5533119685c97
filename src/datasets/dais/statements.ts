import { firstBalancedBraces } from '../../answers/braces';
import { chainsOf, type Chain } from './formula';
import { markSpokenSums } from './spoken-sums';

export interface Formula {
  text: string;
  chains: Chain[];
  /** Where its placeholder stands in the statement's `prose`. */
  at: number;
}

/** A sentence, with the displayed formulas that it leads to. */
export interface Statement {
  index: number;
  /** The sentence without Markdown, with `FORMULA` in place of each formula. */
  prose: string;
  formulas: Formula[];
  /** The title of its section. */
  heading: Statement | null;
  isHeading: boolean;
}

export const FORMULA = '\uFFFC';

/** No stage is made of anything longer, which also bounds the work of every pattern. */
const MAX_STATEMENT = 400;
const MAX_FORMULA = 300;

const DELIMITED =
  /\$\$((?:\\[^]|[^$\\]){1,2000})\$\$|\\\[([^]{1,2000}?)\\\]|\\\((.{1,400}?)\\\)|(?<!\\)\$((?:\\.|[^$\n\\]){1,400})\$(?!\d)/g;
const PLAIN_TERM = String.raw`(?:\d+(?:[.,]\d+)*|(?<![A-Za-z'’])(?:sqrt|sin|cos|tan|log|mod|[A-Z]{2,3}|[A-Za-z]|(?!is|of|to|so|in|as|or|if|we|be|by|it|at|on|an|no|me|do|up|us|my)[a-z]{2})(?![A-Za-z'’])|[-+*/^_=()!|×·÷−√≡°²³¹⁰⁴-⁹₀-₉α-ω])`;
const PLAIN_RUN = new RegExp(`${PLAIN_TERM}(?: ?${PLAIN_TERM}){2,120}`, 'g');
const CALCULATOR_NOTE = /<<[^<>\n]{1,80}>>/g;
const MARKED = /\uFFFC(\d+)\uFFFC/g;
const BULLET = /^(?:[-*•>] +|\d{1,2}[.)] +)+/;
const HEADING = /^#{1,6} (.*)|^\*\*([^*]+)\*\*[:：]?$/;
const NUMBERING = /^(?:Step \d+ ?[:.]|\d+\.|第.步[:：]) ?/i;
const SENTENCE_END = /(?<=[^A-Z][.?!]|\b[A-Z][.?]) +(?=[A-Z\uFFFC])|(?<=[。？！；])/;

function unbox(formula: string): string {
  const at = formula.indexOf('\\boxed');
  const braces = at < 0 ? null : firstBalancedBraces(formula, at);
  if (!braces) return formula;
  const { open, close } = braces;
  return formula.slice(0, at) + formula.slice(open + 1, close) + formula.slice(close + 1);
}

function tidy(formula: string): string {
  const rows =
    !/matrix|array|\bif\b/.test(formula) && /\\\\|\\begin/.test(formula)
      ? formula
          .replace(/\\(?:begin|end)\{(?:align(?:ed|\*)?|gather(?:ed|\*)?|cases)\}|&/g, '')
          .replace(/\\\\(?=\s*=)/g, '')
          .replaceAll('\\\\', ', \\quad ')
      : formula;
  return unbox(rows).replace(/\s+/g, ' ').trim();
}

/** The text with each formula, delimited or plain, replaced by its marked index in `formulas`. */
function markFormulas(text: string, formulas: string[]): string {
  const mark = (formula: string) => `${FORMULA}${formulas.push(formula) - 1}${FORMULA}`;
  const delimited = text
    .replace(CALCULATOR_NOTE, '')
    .replaceAll(FORMULA, '')
    .replaceAll('$\\$$', () => '\\$')
    .replace(DELIMITED, (_, ...groups: (string | undefined)[]) => {
      const body = (groups[0] ?? groups[1] ?? groups[2] ?? groups[3] ?? '').trim();
      const stop = /(?<!\\|right|\.)[.,;?]$/.exec(body.slice(-6))?.[0] ?? '';
      return (
        mark(tidy(body.slice(0, body.length - stop.length))) +
        stop +
        (stop || groups[0] || groups[1] ? ' ' : '')
      );
    });
  return markSpokenSums(delimited, mark).replace(/^[^=\n]*=.*/gm, (line) =>
    line.replace(PLAIN_RUN, (run) => {
      const [, bullet = '', body = run] = /^([-*] )?(.*)/.exec(run) ?? [];
      const balanced = body.split('(').length === body.split(')').length;
      return /^[^=*].*=.*[^-+*/=(]$/.test(body) && balanced ? bullet + mark(body) : run;
    }),
  );
}

interface Line {
  text: string;
  isHeading: boolean;
}

function linesOf(marked: string): Line[] {
  const lines: Line[] = [];
  for (const raw of marked.split('\n')) {
    const trimmed = raw.trim().replace(/ {2,}/g, ' ');
    if (trimmed === '' || /^(?:---|\|)/.test(trimmed)) continue;
    const unbulleted = trimmed.replace(BULLET, '');
    const title = HEADING.exec(unbulleted);
    const text = (title?.[1] ?? title?.[2] ?? unbulleted).replaceAll('**', '').trim();
    const last = lines.at(-1);
    const continues =
      unbulleted === trimmed &&
      (/^(?:\uFFFC\d+\uFFFC[.,]?$|[a-z])/.test(text) ||
        (text.startsWith(FORMULA) && /[a-z]/.test(last?.text.at(-1) ?? '')));
    if (title)
      lines.push({ text: text.replace(NUMBERING, '').replace(/[:：.]$/, ''), isHeading: true });
    else if (continues && last && !last.isHeading && !/[.。]$/.test(last.text.slice(-1)))
      last.text += ` ${text}`;
    else lines.push({ text, isHeading: false });
  }
  return lines;
}

/** Lifts the formulas out of a marked sentence. One that starts with `=` continues the last. */
function readSentence(sentence: string, table: string[]): Pick<Statement, 'prose' | 'formulas'> {
  const found: { text: string; at: number }[] = [];
  let prose = '';
  sentence.split(MARKED).forEach((piece, index) => {
    const text = index % 2 === 1 ? table[Number(piece)]! : null;
    const last = found.at(-1);
    if (text === null) prose += piece;
    else if (last && text.startsWith('=')) last.text += ` ${text}`;
    else {
      found.push({ text, at: prose.length });
      prose += FORMULA;
    }
  });
  const formulas = found.map(({ text, at }) => ({
    text,
    at,
    chains: text.length > MAX_FORMULA ? [] : chainsOf(text),
  }));
  return { prose: prose.trimEnd(), formulas };
}

export function statementsOf(text: string): Statement[] {
  const table: string[] = [];
  const statements: Statement[] = [];
  let heading: Statement | null = null;
  for (const { text: line, isHeading } of linesOf(markFormulas(text, table))) {
    for (const sentence of isHeading ? [line] : line.split(SENTENCE_END)) {
      if (sentence.length > MAX_STATEMENT) continue;
      const statement: Statement = {
        index: statements.length,
        ...readSentence(sentence, table),
        heading: isHeading ? null : heading,
        isHeading,
      };
      if (isHeading) heading = statement;
      statements.push(statement);
    }
  }
  return statements;
}

/** Part of a statement as text, its formulas between dollar signs. */
export function wording({ prose, formulas }: Statement, start = 0, end = prose.length): string {
  let next = formulas.findIndex(({ at }) => at >= start);
  return prose.slice(start, end).replaceAll(FORMULA, () => `$${formulas[next++]!.text}$`);
}
