import { addScaled, dot, minimize } from './minimize';

export interface Choice {
  options: Float64Array[];
  chosen: number;
}

/** Linear weights under which the chosen option scores highest: a softmax over each choice. */
export function fitRanker(choices: Choice[], width: number, l2: number): Float64Array {
  return minimize(
    (weights, gradient) => {
      let loss = 0;
      for (const { options, chosen } of choices) {
        const scores = options.map((option) => dot(weights, option));
        const highest = Math.max(...scores);
        const odds = scores.map((score) => Math.exp(score - highest));
        const total = odds.reduce((sum, value) => sum + value);
        loss += Math.log(total) + highest - scores[chosen]!;
        options.forEach((option, index) => {
          addScaled(gradient, option, odds[index]! / total - Number(index === chosen));
        });
      }
      return loss;
    },
    width,
    l2,
  );
}
