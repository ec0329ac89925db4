import { backSolve, choleskyInPlace, choleskyInverse, choleskySolve, type Random } from '@beliefspace/stats';

/** No coefficient moves further than this in one step, since Newton's method overshoots where the curve is flat. */
const LONGEST_STEP = 1;

/** Newton's method for a small logistic regression with a normal prior: `start`, `observe` each case, then `step`. */
export class LogisticNewton {
  private readonly gradient: Float64Array;
  private readonly curvature: Float64Array;
  private readonly inverse: Float64Array;
  private coefficients: Float64Array = new Float64Array(0);

  constructor(private readonly size: number) {
    this.gradient = new Float64Array(size);
    this.curvature = new Float64Array(size * size);
    this.inverse = new Float64Array(size * size);
  }

  /** Begins a step on these coefficients, with independent priors of these precisions around `centre` or else zero. */
  start(coefficients: Float64Array, precisions: ArrayLike<number> = [], centre?: ArrayLike<number>): void {
    this.coefficients = coefficients;
    this.gradient.fill(0);
    this.curvature.fill(0);
    for (let i = 0; i < precisions.length; i++) this.pull(i, precisions[i], centre?.[i]);
  }

  /** Adds a normal prior on one coefficient. */
  pull(i: number, precision: number, centre = 0): void {
    this.gradient[i] += precision * (centre - this.coefficients[i]);
    this.curvature[i * (this.size + 1)] += precision;
  }

  /** Adds a normal prior on all coefficients, with this precision matrix. */
  pullAll(precision: Float64Array, centre: ArrayLike<number>): void {
    const { size, gradient, curvature, coefficients } = this;
    for (let i = 0, at = 0; i < size; i++) {
      for (let j = 0; j < size; j++, at++) {
        gradient[i] += precision[at] * (centre[j] - coefficients[j]);
        curvature[at] += precision[at];
      }
    }
  }

  /**
   * Adds a case with the features (1, features[at + 1], features[at + 2], ...). `error` is its outcome less its
   * probability, and `slope` the derivative of that probability by the log-odds.
   */
  observe(features: Float64Array, at: number, error: number, slope: number): void {
    const { size, gradient, curvature } = this;
    gradient[0] += error;
    curvature[0] += slope;
    for (let i = 1; i < size; i++) {
      const scaled = slope * features[at + i];
      gradient[i] += error * features[at + i];
      curvature[i * size] += scaled;
      for (let j = 1; j <= i; j++) curvature[i * size + j] += scaled * features[at + j];
    }
  }

  /** Moves the coefficients, in place. */
  step(): void {
    const { size, coefficients, gradient, curvature } = this;
    choleskyInPlace(curvature, size);
    const move = choleskySolve(curvature, size, gradient);
    const scale = LONGEST_STEP / move.reduce((longest, value) => Math.max(longest, Math.abs(value)), LONGEST_STEP);
    for (let i = 0; i < size; i++) coefficients[i] += scale * move[i];
  }

  /** After a step: writes each coefficient's variance, in the normal approximation to their posterior. */
  writeVariances(target: Float64Array, at: number): void {
    const { size, inverse } = this;
    choleskyInverse(this.curvature, size, inverse);
    for (let i = 0; i < size; i++) target[at + i] = inverse[i * (size + 1)];
  }

  /** After a step: a draw of the coefficients' error, from the same approximation. */
  drawError(random: Random): Float64Array {
    return backSolve(this.curvature, this.size, this.gradient.map(random.normal));
  }
}
