import { seededRandom, shuffled } from './random';

/** Few passes regularise a model with many weights; a small dense model wants more. */
export interface DescentOptions {
  rate: number;
  passes: number;
}

/** Keeps the first move of a rarely seen weight from being a full step. */
const INITIAL_SQUARES = 1e-3;

/** Stochastic gradient descent in which each weight slows down as its gradients add up. */
export class Adagrad {
  readonly weights: Float64Array;
  private readonly squares: Float64Array;

  constructor(
    width: number,
    private readonly options: DescentOptions,
  ) {
    this.weights = new Float64Array(width);
    this.squares = new Float64Array(width).fill(INITIAL_SQUARES);
  }

  /** The examples, once for each pass, in an order that is the same on every run. */
  schedule<T>(examples: T[]): T[] {
    const random = seededRandom(1);
    return Array.from({ length: this.options.passes }, () => shuffled(examples, random)).flat();
  }

  descend(column: number, gradient: number): void {
    const squares = (this.squares[column]! += gradient * gradient);
    this.weights[column]! -= (this.options.rate * gradient) / Math.sqrt(squares);
  }
}
