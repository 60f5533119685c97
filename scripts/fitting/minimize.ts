/** Returns the loss at `weights`, and adds its gradient to `gradient`. */
export type Loss = (weights: Float64Array, gradient: Float64Array) => number;

const REMEMBERED_MOVES = 6;
const MAX_ITERATIONS = 200;
const TOLERANCE = 1e-4;

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!;
  return sum;
}

export function addScaled(
  target: Float64Array,
  source: Float64Array,
  factor: number,
): Float64Array {
  for (let index = 0; index < target.length; index++) target[index]! += factor * source[index]!;
  return target;
}

interface Move {
  step: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

/** The gradient, times the inverse Hessian as the latest moves estimate it. */
function newtonDirection(
  gradient: Float64Array,
  moves: Move[],
  scales: Float64Array,
): Float64Array {
  const direction = gradient.slice();
  const factors = moves.toReversed().map(({ step, gradientChange, curvature }) => {
    const factor = dot(step, direction) / curvature;
    addScaled(direction, gradientChange, -factor);
    return factor;
  });
  const last = moves.at(-1);
  const scaled = (vector: Float64Array) => vector.map((value, index) => value * scales[index]!);
  const length = last ? last.curvature / dot(last.gradientChange, scaled(last.gradientChange)) : 1;
  for (let index = 0; index < scales.length; index++) direction[index]! *= length * scales[index]!;
  for (const { step, gradientChange, curvature } of moves) {
    addScaled(direction, step, factors.pop()! - dot(gradientChange, direction) / curvature);
  }
  return direction;
}

/**
 * Minimises a convex loss plus `l2 / 2` times the squared weights, by L-BFGS from zero.
 * `curvatures` is a rough second derivative of the loss for each weight; a good one saves time.
 */
export function minimize(loss: Loss, curvatures: Float64Array, l2: number): Float64Array {
  const size = curvatures.length;
  const scales = curvatures.map((curvature) => 1 / (curvature + l2));
  const evaluate = (weights: Float64Array) => {
    const gradient = addScaled(new Float64Array(size), weights, l2);
    return { weights, gradient, value: loss(weights, gradient) + (l2 / 2) * dot(weights, weights) };
  };
  let here = evaluate(new Float64Array(size));
  const moves: Move[] = [];
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const direction = newtonDirection(here.gradient, moves.slice(-REMEMBERED_MOVES), scales);
    const slope = dot(direction, here.gradient);
    if (slope <= TOLERANCE * here.value) break;
    let length = 2;
    let next;
    do {
      length /= 2;
      next = evaluate(addScaled(here.weights.slice(), direction, -length));
    } while (next.value > here.value - 1e-4 * length * slope);
    const step = addScaled(next.weights.slice(), here.weights, -1);
    const gradientChange = addScaled(next.gradient.slice(), here.gradient, -1);
    moves.push({ step, gradientChange, curvature: dot(step, gradientChange) });
    here = next;
  }
  return here.weights;
}
