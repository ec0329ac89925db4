import { backSolve, choleskyInPlace, choleskySolve, type Random, sigmoid } from '@beliefspace/stats';

/** No coefficient moves further than this in one step, since Newton's method overshoots where the curve is flat. */
const LONGEST_STEP = 1;

/** Newton's method for a small logistic regression with a normal prior: `start`, `observe` each case, then `step`. */
export class LogisticNewton {
  private readonly gradient: Float64Array;
  private readonly curvature: Float64Array;
  private coefficients: Float64Array = new Float64Array(0);

  /** `precisions` are the prior's, one per coefficient. */
  constructor(private readonly precisions: readonly number[]) {
    this.gradient = new Float64Array(precisions.length);
    this.curvature = new Float64Array(precisions.length ** 2);
  }

  /** Begins a step on these coefficients, whose prior mean is `centre` or else zero. */
  start(coefficients: Float64Array, centre?: ArrayLike<number>): void {
    this.coefficients = coefficients;
    this.curvature.fill(0);
    this.precisions.forEach((precision, i) => {
      this.gradient[i] = precision * ((centre?.[i] ?? 0) - coefficients[i]);
      this.curvature[i * (coefficients.length + 1)] = precision;
    });
  }

  /** Adds a case whose log-odds are offset + coefficients . (1, features[at + 1], features[at + 2], ...). */
  observe(features: Float64Array, at: number, offset: number, stance: number, weight = 1): void {
    const { coefficients, gradient, curvature } = this;
    const size = coefficients.length;
    let logit = offset + coefficients[0];
    for (let i = 1; i < size; i++) logit += coefficients[i] * features[at + i];
    const p = sigmoid(logit);
    const error = weight * ((stance > 0 ? 1 : 0) - p);
    const spread = weight * p * (1 - p);
    gradient[0] += error;
    curvature[0] += spread;
    for (let i = 1; i < size; i++) {
      const scaled = spread * features[at + i];
      gradient[i] += error * features[at + i];
      curvature[i * size] += scaled;
      for (let j = 1; j <= i; j++) curvature[i * size + j] += scaled * features[at + j];
    }
  }

  /** Moves the coefficients, in place. */
  step(): void {
    const { coefficients, gradient, curvature } = this;
    choleskyInPlace(curvature, coefficients.length);
    const move = choleskySolve(curvature, coefficients.length, gradient);
    const scale = LONGEST_STEP / move.reduce((longest, value) => Math.max(longest, Math.abs(value)), LONGEST_STEP);
    for (let i = 0; i < coefficients.length; i++) coefficients[i] += scale * move[i];
  }

  /** After a step: a draw of the coefficients' error, from the normal approximation to their posterior. */
  drawError(random: Random): Float64Array {
    return backSolve(this.curvature, this.gradient.length, this.gradient.map(random.normal));
  }
}
