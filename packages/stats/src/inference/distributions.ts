import { incompleteBeta, logGamma, upperGamma } from './special.js';

/** P(X > x) for a chi-square variable. */
export function chiSquareTail(x: number, df: number): number {
  return upperGamma(df / 2, x / 2);
}

/** P(X > x) for a noncentral chi-square variable, which is a Poisson mixture of central ones. */
export function noncentralChiSquareTail(x: number, df: number, noncentrality: number): number {
  if (noncentrality === 0 || x <= 0) return chiSquareTail(x, df);
  const rate = noncentrality / 2;
  const reach = 7 * Math.sqrt(rate) + 15;
  const first = Math.max(0, Math.floor(rate - reach));
  let weight = Math.exp(first * Math.log(rate) - rate - logGamma(first + 1));
  let shape = df / 2 + first;
  let tail = upperGamma(shape, x / 2);
  // Q(a + 1, y) = Q(a, y) + y^a e^-y / Gamma(a + 1)
  let logStep = shape * Math.log(x / 2) - x / 2 - logGamma(shape + 1);
  let total = 0;
  for (let k = first; k <= rate + reach; weight *= rate / ++k) {
    total += weight * tail;
    tail += Math.exp(logStep);
    logStep += Math.log(x / 2 / ++shape);
  }
  return total;
}

/** P(Z > z) for a standard normal variable. */
export function normalTail(z: number): number {
  const half = chiSquareTail(z * z, 1) / 2;
  return z > 0 ? half : 1 - half;
}

/** P(T > t) for Student's t. */
export function tTail(t: number, df: number): number {
  const half = incompleteBeta(df / (df + t * t), df / 2, 0.5) / 2;
  return t > 0 ? half : 1 - half;
}

/** Where a falling function crosses `level`, from `low` upwards, by bisection. Gives `low` if it starts below. */
export function solveFalling(f: (x: number) => number, level: number, low: number, tolerance = 1e-13): number {
  if (f(low) <= level) return low;
  let below = low;
  let width = 1;
  for (; f(below + width) > level; width *= 2) below += width;
  while (width > tolerance * (1 + Math.abs(below))) {
    width /= 2;
    if (f(below + width) > level) below += width;
  }
  return below + width / 2;
}

/** Of the standard normal distribution. */
export const normalDensity = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** The z with P(Z < z) = probability, by Newton's method on the logarithm of the tail, which is concave. */
export function normalQuantile(probability: number): number {
  const share = Math.min(probability, 1 - probability);
  let z = share < 0.1 ? Math.sqrt(-2 * Math.log(share)) - 0.8 : 3 * (0.5 - share);
  for (let step = 1; Math.abs(step) > 1e-8 && z < Infinity; z += step) {
    const tail = normalTail(z);
    step = (Math.log(tail / share) * tail) / normalDensity(z);
  }
  return probability < 0.5 ? -z : z;
}

/** The t with P(T < t) = probability. */
export function tQuantile(probability: number, df: number): number {
  const size = solveFalling((t) => tTail(t, df), Math.min(probability, 1 - probability), 0);
  return probability < 0.5 ? -size : size;
}
