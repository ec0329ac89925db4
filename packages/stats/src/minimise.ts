import { addScaled, dot } from './linalg/vector.js';

export interface Evaluation {
  value: number;
  gradient: Float64Array;
}

export interface MinimiseOptions {
  /** Multiplies a gradient by a rough inverse of the Hessian. The search stays among the directions that it gives. */
  precondition?: (gradient: Float64Array) => Float64Array;
  /** Stops where the next step promises a smaller fall than this. Default: 1e-12. */
  tolerance?: number;
  /** Default: 1,000. */
  iterations?: number;
  /** Is told before each step the fall that it promises. */
  onStep?: (fall: number) => void;
}

const MEMORY = 25;

/**
 * A minimum of a smooth function by limited-memory BFGS (Nocedal and Wright, chapter 7), or null where none is reached.
 * `evaluate` gives null outside the function's domain, and the step is then shortened.
 */
export function minimise(
  evaluate: (point: Float64Array) => Evaluation | null,
  start: Float64Array,
  { precondition = (gradient) => gradient.slice(), tolerance = 1e-12, iterations = 1000, onStep }: MinimiseOptions = {},
): (Evaluation & { point: Float64Array }) | null {
  const history: { step: Float64Array; change: Float64Array; curvature: number }[] = [];
  let [point, current, scale] = [start, evaluate(start), 1];
  for (let iteration = 0; current && iteration < iterations; iteration++) {
    const { value, gradient } = current;
    const rest = gradient.slice();
    const shares = history.map(({ step, change, curvature }) => {
      const share = dot(step, rest) / curvature;
      addScaled(rest, change, -share);
      return share;
    });
    const ascent = precondition(rest).map((entry) => scale * entry);
    for (let k = history.length - 1; k >= 0; k--)
      addScaled(ascent, history[k].step, shares[k] - dot(history[k].change, ascent) / history[k].curvature);
    const slope = dot(ascent, gradient);
    onStep?.(slope);
    if (slope < tolerance) return { point, value, gradient };
    let step = ascent.map((entry) => -entry);
    for (let length = 1; ; length /= 2, step = step.map((entry) => entry / 2)) {
      if (length < 1e-10) return null;
      const next = point.slice();
      addScaled(next, step, 1);
      current = evaluate(next);
      if (!current || !(current.value <= value - 1e-4 * length * slope)) continue;
      point = next;
      break;
    }
    const change = current.gradient.slice();
    addScaled(change, gradient, -1);
    const curvature = dot(step, change);
    if (curvature <= 0) continue;
    history.unshift({ step, change, curvature });
    history.length = Math.min(history.length, MEMORY);
    scale = curvature / dot(change, precondition(change));
  }
  return null;
}
