import { asMatrix, transpose } from './matrix.js';
import { multiply, multiplyTransposed, transposeMultiply } from './product.js';

/** Algebra on the values of square matrices of one size. Each operation gives a new matrix. */
export function squareMatrices(size: number) {
  const of = (values: Float64Array) => asMatrix(values, size);
  const times = (a: Float64Array, b: Float64Array): Float64Array => multiply(of(a), of(b)).values;
  const timesTransposed = (a: Float64Array, b: Float64Array): Float64Array => multiplyTransposed(of(a), of(b)).values;
  return {
    /** A B. */
    times,
    /** A B'. */
    timesTransposed,
    /** A' B. */
    transposedTimes: (a: Float64Array, b: Float64Array): Float64Array => transposeMultiply(of(a), of(b)).values,
    /** A M A'. */
    sandwich: (a: Float64Array, middle: Float64Array): Float64Array => timesTransposed(times(a, middle), a),
    transpose: (a: Float64Array): Float64Array => transpose(of(a)).values,
    identity: (): Float64Array => new Float64Array(size * size).map((_, at) => Number(at % (size + 1) === 0)),
  };
}
