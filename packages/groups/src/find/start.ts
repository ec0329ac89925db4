import {
  asMatrix,
  cholesky,
  crossProducts,
  inverseFactor,
  type Matrix,
  multiply,
  type Random,
} from '@beliefspace/stats';
import type { Ballot } from './ballots.js';

const POWER_STEPS = 4;

/** The same span, in uncorrelated columns with a mean square of 1. */
function whiten(matrix: Matrix<Float64Array>): Matrix<Float64Array> {
  const { count, dimensions: size, values } = matrix;
  const moments = crossProducts(values, size).map(
    (value, at) => value / count + (at % (size + 1) ? 0 : 1e-8 * (1 + value / count)),
  );
  const factor = cholesky(moments, size);
  return factor ? multiply(matrix, asMatrix(inverseFactor(factor, size), size)) : matrix;
}

/** People's leading principal components of the votes less each statement's share, by subspace iteration. */
export function startingPositions(
  ballots: readonly Ballot[],
  shares: Float64Array,
  size: number,
  random: Random,
): Matrix<Float64Array> {
  let people = asMatrix<Float64Array>(new Float64Array(ballots.length * size).map(random.normal), size);
  const loadings = new Float64Array(shares.length * size);
  const pass = (to: Float64Array, from: Float64Array, toStatements: boolean): void => {
    to.fill(0);
    for (const [person, { statement, stance }] of ballots.entries()) {
      // Without this, those who voted most would be the components.
      const weight = 1 / Math.sqrt(statement.length + 5);
      for (let vote = 0; vote < statement.length; vote++) {
        const s = statement[vote];
        const residual = weight * (((stance[vote] + 1) >> 1) - shares[s]);
        const target = size * (toStatements ? s : person);
        const source = size * (toStatements ? person : s);
        for (let i = 0; i < size; i++) to[target + i] += residual * from[source + i];
      }
    }
  };
  for (let step = 0; step < POWER_STEPS; step++) {
    pass(loadings, people.values, true);
    pass(people.values, loadings, false);
    people = whiten(people);
  }
  return people;
}
