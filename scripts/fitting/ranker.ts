import { addScaled, dot, minimize } from './minimize';

export interface Choice {
  options: Float64Array[];
  chosen: number;
  weight: number;
}

/** Linear weights under which the chosen option scores highest: a softmax over each choice. */
export function fitRanker(choices: Choice[], l2: number): Float64Array {
  const width = choices[0]?.options[0]?.length;
  if (width === undefined) throw new Error('Fitting a ranker needs at least one choice.');
  return minimize(
    (weights, gradient) => {
      let loss = 0;
      for (const { options, chosen, weight } of choices) {
        const scores = options.map((option) => dot(weights, option));
        const highest = Math.max(...scores);
        const odds = scores.map((score) => Math.exp(score - highest));
        const total = odds.reduce((sum, value) => sum + value);
        loss += weight * (Math.log(total) + highest - scores[chosen]!);
        options.forEach((option, index) => {
          addScaled(gradient, option, weight * (odds[index]! / total - Number(index === chosen)));
        });
      }
      return loss;
    },
    new Float64Array(width).fill(1),
    l2,
  );
}
