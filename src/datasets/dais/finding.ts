import type { Statement } from './statements';
import { tokenize, type Tokens } from './tokens';

export type Label =
  | 'Quantity Derivation'
  | 'Counting'
  | 'Equation Solving'
  | 'Formulation'
  | 'Algebraic Manipulation'
  | 'Modular Reduction'
  | 'Evaluation'
  | 'Inference'
  | 'Conclusion';

/** A result that the text reaches, with the question that it answers. It may become a stage. */
export interface Finding {
  statement: Statement;
  label: Label;
  question: string;
  answer: string;
  /** What it is the value of. Two values for one subject are cases, or a correction. */
  subject: string;
  /** The result as a sentence, for a later stage that uses it. */
  fact: string;
  /** Formulas that the question starts from. */
  premises: string[];
  /** The formula that the question hands over, which must be seen to come from somewhere. */
  start?: string;
  /** The words that it starts from. */
  basis?: string;
  /** Set when the subject has other values elsewhere, so only its case makes this one the answer. */
  needsCase?: boolean;
  /** How the text got there, when it shows that. */
  working: string | null;
  /** From 1, bare arithmetic, to about 5, a quantity that the text both names and works out. */
  worth: number;
}

/** The values in an answer: several for `x = 1 or x = 2`. */
export const answerParts = (answer: string): Tokens[] =>
  answer.includes(' or ') && answer.includes(' = ')
    ? answer.split(' or ').map((part) => tokenize(part.replace(/^\S+ = /, '')))
    : [tokenize(answer)];
