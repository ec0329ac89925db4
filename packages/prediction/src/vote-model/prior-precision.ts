import { choleskyInPlace, choleskyInverse, correlationMatrix, crossProducts } from '@beliefspace/stats';

/** From the means and variances of a statement's prior to its precision matrix. */
export type PriorPrecision = (prior: ArrayLike<number>) => Float64Array;

const LEAST_VARIANCE = 1e-6;

/**
 * A text errs on several traits together: a statement that is more popular than it reads is often also more one camp's.
 * So the prior takes the correlations of the `residuals`, drawn towards zero where those are few.
 */
export function priorPrecision(residuals: readonly number[][], size: number): PriorPrecision {
  const trust = residuals.length / (residuals.length + size);
  const correlations = correlationMatrix(crossProducts(Float64Array.from(residuals.flat()), size), size).map(
    (value, at) => (at % (size + 1) ? trust * value || 0 : 1),
  );
  choleskyInPlace(correlations, size);
  const inverse = choleskyInverse(correlations, size);
  const spreads = new Float64Array(size);
  return (prior) => {
    for (let k = 0; k < size; k++) spreads[k] = Math.sqrt(Math.max(prior[size + k], LEAST_VARIANCE));
    const precision = inverse.slice();
    for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) precision[i * size + j] /= spreads[i] * spreads[j];
    return precision;
  };
}
