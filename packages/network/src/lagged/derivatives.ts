import {
  addScaled,
  asMatrix,
  crossProducts,
  type Matrix,
  multiply,
  range,
  squareMatrices,
  transposeMultiply,
} from '@beliefspace/stats';
import { FitFailure } from '../model/failure.js';
import { atTemperature, partsOf, type Shape } from './model.js';

// Each parameter moves the covariance of the answers by a few terms u v' + v u'. They are short to write if the first
// wave's covariance V counts as a parameter of its own, which the chain rule then folds into B and Psi.

/** The parameters are B, the lower triangles of Psi and `between`, the later waves' scales, and then V's lower triangle. */
export interface Derivatives {
  /** Its rows are the vectors u and v. */
  basis: Matrix<Float64Array>;
  /** Parameter k has the terms from `starts[k]` to `starts[k + 1]`, each two rows and a weight. */
  starts: Int32Array;
  left: Int32Array;
  right: Int32Array;
  weights: Float64Array;
  /** Turns rows of derivatives by all those parameters into rows without V. */
  fold(table: Matrix<Float64Array>): Matrix<Float64Array>;
}

/** The places (i, j) on and below the diagonal, row by row. */
export const lowerTriangle = (size: number): [number, number][] =>
  Array.from(range(size)).flatMap((i) => Array.from(range(i + 1), (j): [number, number] => [i, j]));

const everyPlace = (size: number): [number, number][] =>
  Array.from(range(size * size), (at) => [Math.floor(at / size), at % size]);

/** A deviation that outlasts this many waves cannot be told from a lasting level. */
const MOST_POWERS = 500;

/** The derivatives of V = sum of B^k Psi B'^k, by its lower triangle and the entries of B and Psi. */
function steadySlopes(beta: Float64Array, steady: Float64Array, size: number): Matrix<Float64Array> {
  const { times, identity } = squareMatrices(size);
  const area = size * size;
  const [powers, carried] = [0, 1].map(() => new Float64Array(MOST_POWERS * area));
  let count = 0;
  for (let power = identity(); power.some((entry) => Math.abs(entry) > 1e-3); count++) {
    if (count === MOST_POWERS) throw new FitFailure('no convergence', 0);
    powers.set(power, count * area);
    power = times(power, beta);
    carried.set(times(power, steady), count * area);
  }
  const [plain, onward] = [powers, carried].map((table) => asMatrix(table.subarray(0, count * area), area));
  const [byBeta, byPsi] = [transposeMultiply(plain, onward).values, crossProducts(plain.values, area)];
  const triangle = lowerTriangle(size);
  const slopes = new Float64Array(triangle.length * (area + triangle.length));
  let at = 0;
  for (const [a, b] of triangle) {
    const both = (sums: Float64Array, i: number, j: number): number =>
      sums[(a * size + i) * area + b * size + j] + sums[(b * size + i) * area + a * size + j];
    for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) slopes[at++] = both(byBeta, i, j);
    for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) slopes[at++] = both(byPsi, i, j) / (i === j ? 2 : 1);
  }
  return asMatrix(slopes, area + triangle.length);
}

export function covarianceDerivatives(point: Float64Array, shape: Shape, within: Float64Array[][]): Derivatives {
  const { size, waves } = shape;
  const { times, transpose, identity } = squareMatrices(size);
  const { beta, innovation, logScales } = partsOf(point, shape);
  const powers = [identity()];
  while (powers.length < waves) powers.push(times(powers[powers.length - 1], beta));
  const rows: number[] = [];
  /** Adds a vector for each item i, which at wave t is column i of `block(t)`. Gives the first one's number. */
  const addVectors = (block: (wave: number) => Float64Array | undefined): number => {
    const blocks = powers.map((_, wave) => block(wave));
    for (let i = 0; i < size; i++)
      for (const own of blocks) for (let j = 0; j < size; j++) rows.push(own?.[j * size + i] ?? 0);
    return rows.length / (waves * size) - size;
  };
  const shocks = powers.map((_, s) => addVectors((t) => powers[t - s]));
  const levels = addVectors(() => powers[0]);
  const later = powers.slice(1).map((_, earlier) => {
    const s = earlier + 1;
    const own = atTemperature(innovation, logScales, s, size);
    return {
      shock: shocks[s],
      scales: logScales.subarray(s * size, (s + 1) * size).map(Math.exp),
      causes: addVectors((t) => (t < earlier ? transpose(within[earlier][t]) : within[t][earlier])),
      spread: addVectors((t) => powers[t - s] && times(powers[t - s], own)),
    };
  });
  type Term = [left: number, right: number, weight: number];
  const triangle = lowerTriangle(size);
  const symmetric = (first: number): Term[][] => triangle.map(([i, j]) => [[first + i, first + j, i === j ? 0.5 : 1]]);
  const parameters: Term[][] = [
    ...everyPlace(size).map(([i, j]) => later.map(({ shock, causes }): Term => [shock + i, causes + j, 1])),
    ...triangle.map(([i, j]) =>
      later.map(({ shock, scales }): Term => [shock + i, shock + j, (scales[i] * scales[j]) / (i === j ? 2 : 1)]),
    ),
    ...symmetric(levels),
    ...later.flatMap(({ shock, spread }) => Array.from(range(size), (i): Term[] => [[shock + i, spread + i, 1]])),
    ...symmetric(shocks[0]),
  ];
  const terms = parameters.flat();
  const starts = new Int32Array(parameters.length + 1);
  for (const [k, { length }] of parameters.entries()) starts[k + 1] = starts[k] + length;
  const slopes = steadySlopes(beta, within[0][0], size);
  const free = parameters.length - triangle.length;
  return {
    basis: asMatrix(Float64Array.from(rows), waves * size),
    starts,
    left: Int32Array.from(terms, ([left]) => left),
    right: Int32Array.from(terms, ([, right]) => right),
    weights: Float64Array.from(terms, ([, , weight]) => weight),
    fold(table) {
      const folded = columnsOf(table, 0, free);
      const through = multiply(columnsOf(table, free, parameters.length), slopes);
      for (let row = 0; row < table.count; row++) {
        const own = through.values.subarray(row * slopes.dimensions, (row + 1) * slopes.dimensions);
        addScaled(folded.values.subarray(row * free, row * free + own.length), own, 1);
      }
      return folded;
    },
  };
}

/** A copy of the columns from `start` up to `end`. */
export function columnsOf(
  { count, dimensions, values }: Matrix<Float64Array>,
  start: number,
  end: number,
): Matrix<Float64Array> {
  const columns = new Float64Array(count * (end - start));
  for (let row = 0; row < count; row++)
    columns.set(values.subarray(row * dimensions + start, row * dimensions + end), row * (end - start));
  return asMatrix(columns, end - start);
}
