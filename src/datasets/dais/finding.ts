import type { Statement } from './statements';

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
  /** Formulas that the question starts from. */
  premises: string[];
  /** How the text got there, when it shows that. */
  working: string | null;
  /** From 1, bare arithmetic, to about 5, a quantity that the text both names and works out. */
  worth: number;
}
