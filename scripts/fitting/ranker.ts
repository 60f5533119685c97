import { dot } from '../../src/detect/builtin/linear';
import { Adagrad, type DescentOptions } from './adagrad';

export interface Choice {
  candidates: Float64Array[];
  chosen: number;
  importance: number;
}

/** Linear weights under which the chosen candidate scores highest: a softmax over each choice. */
export function fitRanker(choices: Choice[], width: number, options: DescentOptions): Float64Array {
  const model = new Adagrad(width, options);
  for (const { candidates, chosen, importance } of model.schedule(choices)) {
    const scores = candidates.map((candidate) => dot(model.weights, candidate));
    const highest = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - highest));
    const total = odds.reduce((sum, value) => sum + value);
    for (let column = 0; column < width; column++) {
      const expected =
        candidates.reduce((sum, row, index) => sum + odds[index]! * row[column]!, 0) / total;
      model.descend(column, importance * (expected - candidates[chosen]![column]!));
    }
  }
  return model.weights;
}
